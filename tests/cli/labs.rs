//! A lab as a whole: released formats, backups, erasing, and disks that are full or read-only.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::support::{LABS, Lab, POST, column, run};

/// Each command that was recorded with the lab, and what it printed then.
fn recorded(format: u32) -> Vec<(Vec<String>, Value)> {
    serde_json::from_slice(&fs::read(format!("{LABS}/format-{format}.json")).unwrap()).unwrap()
}

fn again(lab: &Lab, arguments: &[String]) -> Value {
    json!(lab.lines(&arguments.iter().map(String::as_str).collect::<Vec<_>>()))
}

/// Fields may have been added since.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (_, Value::Object(then)) => {
            then.iter().for_each(|(key, then)| assert_holds(&now[key], then, &format!("{place}.{key}")))
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, place))
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

fn assert_whole(lab: &Lab, format: u32) {
    for (arguments, then) in recorded(format) {
        assert_holds(&again(lab, &arguments), &then, &arguments.join(" "));
    }
}

fn health(lab: &Lab, part: &str) -> Value {
    run(&mut lab.command(&["doctor"])).lines.into_iter().find(|line| line["part"] == part).unwrap()
}

#[test]
fn a_lab_of_each_format_opens_whole_and_so_does_its_backup_and_its_paused_run_goes_on() {
    (1..=4).for_each(check_format);
}

/// The backup is unpacked by hand, so that the lab is migrated where it lies.
fn check_format(format: u32) {
    let (lab, copy) = (Lab::new(), Lab::new());
    let backup = fs::File::open(format!("{LABS}/format-{format}.zip")).unwrap();
    zip::ZipArchive::new(backup).unwrap().extract(lab.path("lab")).unwrap();
    assert_whole(&lab, format);
    lab.lines(&["backup", &lab.beside("备份 #1.zip")]);
    copy.lines(&["restore", &lab.beside("备份 #1.zip")]);
    assert_whole(&copy, format);
    assert!(copy.error(&["restore", &lab.beside("备份 #1.zip")]).contains("no lab is overwritten"));

    let paused = lab.lines(&["runs"]).into_iter().find(|run| run["status"] == "paused").unwrap();
    let turns = lab.lines(&["resume", paused["id"].as_str().unwrap()]);
    assert!(turns.len() == 2 && turns.iter().all(|turn| turn["reply"] != ""), "{turns:?}");
    assert!(lab.path("lab/memory-index").exists());
}

#[test]
fn the_doctor_rebuilds_the_index_and_names_what_it_cannot_mend() {
    let lab = Lab::filled();
    let parts = ["device", "model", "encoders", "disk", "disk", "lab", "index", "people", "adapters"];
    assert_eq!(column(&lab.lines(&["doctor"]), "part"), json!(parts));
    let sound = health(&lab, "index");
    let table = lab.path("lab/memory-index").read_dir().unwrap().map(|table| table.unwrap().path());
    let table = table.filter(|table| table.join("data").exists()).min().unwrap();
    for file in table.join("data").read_dir().unwrap() {
        fs::write(file.unwrap().path(), "junk").unwrap();
    }
    assert!(health(&lab, "index")["detail"].as_str().unwrap().contains("has been rebuilt"));
    fs::remove_dir_all(lab.path("lab/memory-index")).unwrap();
    assert_eq!((&sound["health"], health(&lab, "index")), (&json!("ok"), sound.clone()));
    fs::write(lab.path("lab/people/cut.json"), "{\"core_identity\": ").unwrap();
    assert!(health(&lab, "people")["detail"].as_str().unwrap().contains("cut.json"));
    assert!(lab.error(&["doctor", "--model", "smolm"]).contains("there is no model \"smolm\""));

    let path = lab.path("lab/lab.sqlite");
    let whole = fs::read(&path).unwrap();
    // The format's version is in bytes 60 to 63 of the header.
    let newer = [&whole[..63], &[99], &whole[64..]].concat();
    let holed = [&whole[..whole.len() / 2], &vec![7; whole.len() / 2]].concat();
    for (bytes, cause) in
        [(newer, "Update Kith; the lab is untouched"), (holed, "is damaged"), (vec![7; 999], "is damaged")]
    {
        fs::write(&path, &bytes).unwrap();
        let error = lab.error(&["doctor"]);
        assert!(error.contains(cause) && fs::read(&path).unwrap() == bytes, "{error}");
    }
}

#[test]
fn erasing_leaves_no_word_of_a_person_and_everything_else_still_opens() {
    let lab = Lab::filled();
    lab.lines(&["doctor"]);
    let turns_of = |person: &str| -> Vec<_> {
        let turns = ["r1", "r2", "r3"].into_iter().flat_map(|run| lab.lines(&["export", run]));
        turns.filter(|turn| turn["person"] == person).collect()
    };
    let (others, profile) = (turns_of("ines"), lab.lines(&["people", "show", "derek"])[0]["profile"].take());
    let written =
        turns_of("derek").into_iter().flat_map(|turn| [turn["reply"].clone(), turn["thought"].clone()]);
    let in_profile = [
        &profile["core_identity"]["about"],
        &profile["example_replies"][0]["reply"],
        &profile["values"][0]["text"],
    ];
    let elsewhere = ["My van is called Doris", "I row every Sunday", "Arr, matey"].map(Value::from);
    let texts: Vec<String> = (written.chain(in_profile.map(Value::clone)).chain(elsewhere))
        .filter_map(|text| Some(text.as_str()?.split(['"', '\n']).next()?.to_owned()))
        .filter(|text| text.len() > 9 && !json!(others).to_string().contains(text))
        .collect();
    let left = || lab.holds(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(left().len() > 12, "{texts:?}");

    lab.lines(&["people", "remove", "derek"]);
    assert!(lab.error(&["people", "remove", "derek", "nobody", "--erase"]).contains("no person \"nobody\""));
    let erased = &lab.lines(&["people", "remove", "derek", "rowan", "Mara", "--erase"])[0];
    assert_eq!(
        json!([erased["imported_texts"], erased["evaluations"], erased["adapters"]]),
        json!([3, 1, ["skipper"]])
    );
    assert_eq!((left(), lab.holds(&["\"derek\"", "format-1.zip"])), (vec![], vec![]));
    assert_eq!(
        json!(turns_of("ines")).to_string(),
        json!(others).to_string().replace("\"derek\"", "\"erased-2\"")
    );
    assert_eq!(column(&turns_of("erased-2"), "thought")[0], "[erased]");
    let memories =
        health(&lab, "lab")["detail"].as_str().unwrap().split("memories: ").nth(1).unwrap().to_owned();
    let vectors =
        health(&lab, "index")["detail"].as_str().unwrap().rsplit(' ').next().unwrap().parse::<u32>().unwrap();
    // The one more is the passage of knowledge.
    assert!(memories.starts_with(&format!("{},", vectors - 1)), "{memories} {vectors}");
    for (arguments, _) in recorded(1) {
        if !["derek", "e1", "skipper"].iter().any(|gone| arguments.contains(&gone.to_string())) {
            again(&lab, &arguments);
        }
    }
}

/// Runs again in a mount namespace of its own, where the lab's disk can be filled and made read-only.
#[test]
#[ignore = "needs Linux's mount namespaces"]
fn a_full_disk_and_a_read_only_one_lose_nothing() {
    let succeeds = |command: &mut Command| command.status().is_ok_and(|status| status.success());
    if std::env::var_os("KITH_OWN_MOUNTS").is_none() {
        let mut inner = Command::new("unshare");
        inner
            .arg("-rm")
            .arg(std::env::current_exe().unwrap())
            .args(["--ignored", "a_full_disk_and"])
            .env("KITH_OWN_MOUNTS", "1");
        return assert!(succeeds(&mut inner));
    }
    let lab = Lab::new();
    let mount = |options: &str| {
        assert!(succeeds(Command::new("mount").args([
            "-t",
            "tmpfs",
            "-o",
            options,
            "lab",
            &lab.beside("lab")
        ])))
    };
    fs::create_dir(lab.path("lab")).unwrap();
    mount("size=4m");
    lab.lines(&["restore", &format!("{LABS}/format-1.zip")]);
    let rows: String = (0..40_000).map(|number| format!("Text {number}, {POST}{POST}\n")).collect();
    let large = lab.file("large.txt", rows);
    assert!(lab.error(&["import", &large, "--into", "club"]).contains("the disk is full"));
    assert!(fs::write(lab.path("lab/ballast"), vec![0; 8 << 20]).is_err());
    for change in
        [&["people", "set", "ines", "core_identity.age", "99"][..], &["memories", "add", "ines", POST]]
    {
        let error = lab.error(change);
        assert!(error.contains("the disk is full") || error.contains("No space left"), "{error}");
    }
    assert_eq!(health(&lab, "disk")["health"], "failed");
    assert_whole(&lab, 1);
    let copy = Lab::new();
    lab.lines(&["backup", &copy.beside("backup.zip")]);
    copy.lines(&["restore", &copy.beside("backup.zip")]);
    assert_whole(&copy, 1);
    fs::remove_file(lab.path("lab/ballast")).unwrap();

    mount("remount,ro");
    assert_whole(&lab, 1);
    lab.lines(&["backup", &lab.beside("backup.zip")]);
    assert_eq!(health(&lab, "lab")["health"], "warning");
    for change in
        [&["run", "--people", "ines", "--post", POST][..], &["people", "add", "Noor"], &["import", &large]]
    {
        assert!(lab.error(change).to_lowercase().contains("read-only"));
    }
    assert!(succeeds(Command::new("umount").arg(lab.path("lab"))));
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Lab::new().command(&["completions", shell]).output().unwrap().stdout;
        assert!(String::from_utf8(script).unwrap().contains("backtest"), "{shell}");
    }
}
