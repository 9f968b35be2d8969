use std::io::Cursor;

use serde_json::{Value, json};

use super::client::{Served, filled_lab};
use crate::{
    stand_in::scripted_lab,
    support::{files_under, person},
};

#[test]
fn files_go_up_and_come_down() {
    let lab = scripted_lab();
    let served = Served::start(&lab);
    let owner = &served.client;
    let table = owner.upload("name=%E4%BA%BA.csv", "name,age\nNoor,31\nWen,52\n")["file"].take();
    let preview = owner.call("preview_import", json!({"request": {"path": table}}));
    assert!(
        preview.to_string().contains(table.as_str().unwrap()) && !preview.to_string().contains("kith-serve")
    );
    let request = json!({"path": table, "file_options": {table.as_str().unwrap(): {}}});
    assert_eq!(owner.call("import_files", json!({"request": request}))["new"]["people"], 2);

    let scenario = r#"{"post": "Ban cars.", "people": ["../people/", "Noor"], "knowledge": "../notes"}"#;
    let upload = owner.upload("name=all/runs/ban.json", scenario);
    let id = upload["id"].as_str().unwrap();
    owner.upload(
        &format!("into={id}&name=all/people/ines.json"),
        &std::fs::read_to_string(person("ines")).unwrap(),
    );
    owner.upload(&format!("into={id}&name=all/notes/trams.md"), "Trams carry 200 people.");
    let scenario = owner.call("read_scenarios", json!({"path": upload["file"]}))["scenarios"][0].take();
    assert_eq!(scenario["people"].as_array().unwrap().len(), 2);
    owner.call("preflight_scenario", json!({"scenario": scenario}));

    let export = |format, path| {
        owner.post("export_people", json!({"people": ["Noor", "Wen"], "format": format, "path": path}))
    };
    let list = export("kith", "努尔.json");
    assert!(list.head.contains("attachment; filename*=utf-8''%e5%8a%aa%e5%b0%94.json"), "{}", list.head);
    assert_eq!(list.json()[0]["core_identity"]["name"], "Noor");
    let both = zip::ZipArchive::new(Cursor::new(export("card", "people").body)).unwrap();
    assert_eq!(both.len(), 2);
    let wrong = owner.post("back_up", json!({"path": "a".repeat(300)}));
    assert!(wrong.status >= 400 && !wrong.text().contains("kith-serve"), "{}", wrong.text());

    // What a killed server leaves is deleted by the next.
    drop(served);
    let _next = Served::start(&lab);
    assert_eq!(files_under(&lab.path("tmp")).len(), 1);
}

#[test]
fn no_request_names_a_path_on_the_server() {
    let lab = filled_lab();
    std::fs::create_dir(lab.path("private")).unwrap();
    let file = lab.file("private/ines.json", std::fs::read(person("ines")).unwrap());
    lab.file("private/notes.md", "The code is 4711.");
    let served = Served::start(&lab);
    let (owner, folder) = (&served.client, lab.beside("private"));
    owner.call("add_example_people", json!({}));
    let id = owner.upload("name=a.txt", "a")["id"].take();
    let climbing = format!("upload:{}/../../../../private", id.as_str().unwrap());
    let run = |mut options: Value| {
        options["posts"] = json!([{"text": "Ban cars."}]);
        json!({"people": ["ines", "derek"], "options": options})
    };
    let scenario = |fields: Value| json!({"path": owner.upload("name=s.json", &fields.to_string())["file"]});
    let (refused, outside) = ("cannot name a", "outside what was uploaded");
    for (command, arguments, cause) in [
        ("read_folder", json!({"folder": folder}), refused),
        ("read_folder", json!({"folder": "."}), refused),
        ("read_folder", json!({"folder": "upload:"}), refused),
        ("read_folder", json!({"folder": format!("upload:{folder}")}), refused),
        ("read_folder", json!({"folder": climbing}), refused),
        ("preview_import", json!({"request": {"path": file}}), refused),
        ("preview_import", json!({"request": [file]}), "a list stands"),
        ("preview_import", json!([{"path": file}]), "JSON object"),
        ("backtest", json!({"options": {"survey": {"kind": "file", "path": file}}}), refused),
        ("add_examples", json!({"dataset": "d", "source": {"kind": "file", "path": file}}), refused),
        ("add_examples", json!({"dataset": "d", "source": ["file", file]}), "a list stands"),
        ("train", json!({"options": {"data": {"kind": "file", "path": file}}}), refused),
        ("add_survey", json!({"options": {"real_answers": file}}), refused),
        ("preflight", run(json!({"knowledge": [{"folder": folder}]})), refused),
        ("preflight", run(json!({"mode": "network", "network": {"edges": file}})), refused),
        ("preflight", run(json!({"model": folder})), refused),
        ("preflight", run(json!({"adapter": folder})), "no adapter"),
        ("add_model", json!({"model": {"source": folder}}), refused),
        ("choose_model", json!({"role": "actor", "name": folder}), refused),
        ("open_adapter", json!({"adapter": folder, "language": "en"}), "no adapter"),
        ("read_scenarios", scenario(json!({"post": "a", "people": file})), "nor a file"),
        ("read_scenarios", scenario(json!({"post": "a", "people": "../../../../private"})), "nor a file"),
        ("read_scenarios", scenario(json!({"post": "a", "people": "ines", "knowledge": folder})), outside),
        ("back_up", json!({"path": lab.beside("private/lab.zip")}), refused),
        ("back_up", json!({"path": "../../../private/lab.zip"}), refused),
        ("uploads?name=../../../../private/new", json!({}), "plain name"),
        ("uploads?name=new&into=../../../private", json!({}), refused),
    ] {
        let reply = owner.post(command, arguments.clone());
        assert!(
            reply.status == 400 && reply.text().contains(cause),
            "{command} {arguments}: {}",
            reply.text()
        );
    }
    assert_eq!(files_under(&lab.path("private")).len(), 2);
}
