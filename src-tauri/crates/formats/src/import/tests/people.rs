use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

use super::*;
use crate::foreign::card;

#[track_caller]
fn check(name: &str, bytes: impl AsRef<[u8]>, expected: serde_json::Value) -> Report {
    let Found { people, report, .. } = found(name, bytes);
    assert_eq!(json!(people[0]), json!(serde_json::from_value::<Profile>(expected).unwrap()));
    report
}

/// One pixel, with these chunks around it. "IDAT" marks its place, which is otherwise last.
fn png_with(chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = ::png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
    let pixels = chunks.iter().all(|(kind, _)| *kind != "IDAT").then_some(("IDAT", &[][..]));
    for (kind, data) in chunks.iter().copied().chain(pixels) {
        match kind {
            "IDAT" => writer.write_image_data(&[0]).unwrap(),
            _ => writer
                .write_chunk(::png::chunk::ChunkType(kind.as_bytes().try_into().unwrap()), data)
                .unwrap(),
        }
    }
    writer.finish().unwrap();
    bytes
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_table_of_people_keeps_what_it_cannot_use() {
    let table = "Name,Age,Job,Hobbies,Value 1,Value 2,Humour,Shoe size\n苏晴,29岁,护士,\"茶、爬山\",Rest first; Fair rotas,Less plastic,High,38\nBo,40-49,,,,,,\n,,cook,,,,,\n";
    let report = check(
        "a.csv",
        table,
        json!({
            "core_identity": {"name": "苏晴", "age": 29, "occupation": "护士", "interests": ["茶", "爬山"]},
            "values": ["Rest first", "Fair rotas", "Less plastic"],
            "behavior_traits": {"humor": "high"},
            "attributes": {"shoe size": "38"},
        }),
    );
    assert_eq!(
        report.omissions.iter().map(|omission| (omission.reason, omission.line)).collect::<Vec<_>>(),
        [(Reason::NoName, 4)]
    );
    assert_eq!(found("a.csv", table).people[1].attributes, Some(json!({"age": "40-49"})));
}

#[test]
fn both_files_of_oasis_give_people() {
    let reddit = json!([{"realname": "Ida Berg", "username": "ida", "bio": "Beekeeper.", "persona": "Ida keeps bees. She opposes pesticides.", "age": 61, "mbti": "ISFJ", "country": "Norway", "interested_topics": ["Nature"]}]);
    let report = check(
        "a.json",
        reddit.to_string(),
        json!({
            "core_identity": {"name": "Ida Berg", "age": 61, "region": "Norway", "interests": ["Nature"], "about": "Ida keeps bees. She opposes pesticides.\nBeekeeper."},
            "values": [],
            "attributes": {"mbti": "ISFJ"},
            "imported": {"username": "ida"},
        }),
    );
    assert_eq!((report.format, report.unmapped), (Format::Oasis, vec!["username".into()]));
    check(
        "a.csv",
        ",user_id,name,previous_tweets,user_char,description\n0,7,ida,\"['Bees, again', \"\"It's May\"\"]\",Beekeeper,Beekeeper\n",
        json!({
            "id": "7",
            "core_identity": {"name": "ida", "about": "Beekeeper"},
            "example_replies": [{"reply": "Bees, again"}, {"reply": "It's May"}],
            "imported": {"column 1": "0"},
        }),
    );
}

#[test]
fn tinytroupe_is_read_whatever_shape_its_fields_have() {
    let expected = json!({
        "core_identity": {"name": "Ida", "age": 61, "occupation": "Beekeeper", "region": "Bergen", "interests": ["Moss"], "about": "Patient."},
        "values": ["Bees matter."],
        "memory": {"long_term": ["Ola: Her son"]},
        "attributes": {"gender": "Female"},
    });
    for persona in [
        json!({"name": "Ida", "age": 61, "gender": "Female", "residence": "Bergen", "occupation": {"title": "Beekeeper"}, "beliefs": ["Bees matter."],
            "personality": {"traits": ["Patient."]}, "preferences": {"interests": ["Moss."]}, "relationships": [{"name": "Ola", "description": "Her son"}]}),
        json!({"name": "Ida", "age": "61", "gender": "Female", "residence": {"city": "Bergen"}, "occupation": "Beekeeper", "beliefs": {"nature": "Bees matter."},
            "personality": "Patient.", "preferences": ["Moss"], "relationships": "Ola: Her son"}),
    ] {
        check(
            "a.agent.json",
            json!({"type": "TinyPerson", "persona": persona}).to_string(),
            expected.clone(),
        );
    }
}

#[test]
fn a_card_of_any_version_in_json_or_png_gives_the_same_person() {
    let fields = json!({
        "name": "Ida", "description": "{{Char}} keeps bees and distrusts {{user}}.", "personality": "dry", "first_mes": "Hello, {{user}}.",
        "mes_example": "<START>\r\n{{user}}: Honey?\r\n{{char}}: Not yet.\r\nWait.\r\n<start>\nIda: Mind the hive, <USER>.",
        "character_book": {"entries": [{"content": "{{char}} lost a hive."}]},
    });
    let expected = json!({
        "core_identity": {"name": "Ida", "about": "Ida keeps bees and distrusts someone."},
        "values": ["Ida keeps bees and distrusts someone."],
        "behavior_traits": {"argument_style": "dry"},
        "example_replies": [{"post": "Honey?", "reply": "Not yet.\nWait."}, {"reply": "Mind the hive, someone."}],
        "memory": {"long_term": ["Ida lost a hive."]},
        "imported": {"first_mes": "Hello, someone."},
    });
    let v3 = STANDARD.encode(json!({"spec": "chara_card_v3", "data": fields}).to_string());
    let older = format!("chara\0{}", STANDARD.encode(r#"{"name": "Old", "first_mes": ""}"#));
    for (name, bytes) in [
        ("a.json", fields.to_string().into_bytes()),
        ("a.json", json!({"spec": "chara_card_v2", "data": fields}).to_string().into_bytes()),
        (
            "a.png",
            png_with(&[("tEXt", b"Comment\0hi"), ("IDAT", b""), ("tEXt", format!("Chara\0{v3}").as_bytes())]),
        ),
        (
            "a.png",
            png_with(&[
                ("tEXt", older.as_bytes()),
                ("zTXt", &[b"ccv3\0\0", &deflated(v3.as_bytes())[..]].concat()),
            ]),
        ),
        ("a.png", png_with(&[("iTXt", format!("chara\0\0\0\0\0{v3}").as_bytes())])),
    ] {
        assert_eq!(check(name, bytes, expected.clone()).format, Format::Card);
    }
}

#[test]
fn a_nameless_card_is_named_after_its_file_and_a_broken_image_says_why() {
    let Found { people, report, .. } = found(
        "smith.json",
        r#"{"spec": "chara_card_v2", "data": {"name": "", "description": "{{char}} forges."}}"#,
    );
    assert_eq!(
        (people[0].name(), people[0].core_identity.about.as_deref()),
        ("smith", Some("smith forges."))
    );
    assert_eq!(report.warnings, ["the person has no name, and is called \"smith\" after the file"]);
    check_problem("a.png", png_with(&[("IDAT", b"")]), "holds no character card");
    check_problem("a.png", png_with(&[("tEXt", b"chara\0!!")]), "its character card is damaged");
    check_problem(
        "a.png",
        png_with(&[("zTXt", &[b"chara\0\0", &deflated(&vec![b'A'; 17 << 20])[..]].concat())]),
        "unpacks to over 16 MB",
    );
}

#[test]
fn a_card_that_was_edited_elsewhere_is_read_from_its_own_fields() {
    let mut card = card::write(&Profile::named("Ida"));
    card["data"]["name"] = "Idun".into();
    let Found { people, report, .. } = found("a.json", card.to_string());
    assert!(people[0].name() == "Idun" && report.warnings[0].contains("edited since Kith wrote it"));
}

#[test]
fn respondents_need_no_names_and_their_columns_become_attributes() {
    let file =
        "Wave 2\n\nAge;Party;Owns a car;Email;IP Address\n25-34;Green;no;a@b.org;1.2.3.4\n61;Blue;;;\n";
    let people = found("wave.csv", file).people;
    let seen: Vec<_> = people
        .iter()
        .map(|person| serde_json::json!([person.name(), person.core_identity.age, person.attributes]))
        .collect();
    assert_eq!(
        serde_json::json!(seen),
        serde_json::json!([
            ["Respondent 1", null, {"age": "25-34", "party": "Green", "owns a car": "no"}], ["Respondent 2", 61, {"party": "Blue"}],
        ])
    );
    let exported = String::from_utf8(crate::foreign::spreadsheet::write(&people[1..]).unwrap()).unwrap();
    let again = found("people.csv", &exported).people.remove(0);
    assert_eq!(
        (again.core_identity, again.attributes),
        (people[1].core_identity.clone(), people[1].attributes.clone())
    );
}

#[test]
fn the_questions_in_a_survey_tools_export_name_its_columns() {
    for file in [
        "Timestamp,What is your age?,2. Your party:,What is your email address?,Opinion\n1/2/2026,30,None,a@b.org,Agree\n1/2/2026,31,Red,,Agree\n",
        "StartDate,ResponseId,Q1,Q2,Q3,Q4\nStart Date,Response ID,How old are you?,Your party,Your e-mail,Opinion\n\
         2026-01-02,R_1,30,None,a@b.org,Agree\n2026-01-02,R_2,31,Red,,Agree\n",
        "序号,来自IP,1、您的年龄是？,2、party,3、您的微信号,opinion\n1,1.2.3.4(北京),30,None,ab,Agree\n2,1.2.3.5(上海),31,Red,,Agree\n",
    ] {
        let first = found("export.csv", file).people.remove(0);
        assert_eq!(
            (first.core_identity.age, first.attributes),
            (Some(30), Some(json!({"party": "None", "opinion": "Agree"}))),
            "{file}"
        );
    }
}
