use proptest::prelude::*;

use super::*;

const SURVEY: &str = r#"{"Questions": [ // as typed
    {"id": "fee", "type": "Scale", "text": "Libraries should charge.", "options": ["Disagree", "Neither", "Agree"]},
    {text: "最常去哪里？", options: ["图书馆", "=公园"]}, {"text": "Why?"},]}"#;

fn written<T>(text: &str, read: impl Fn(&Path) -> Result<Read<T>, FormatError>) -> Result<T, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    read(file.path()).map(|read| read.value).map_err(|error| error.to_string())
}

type Chosen = Vec<(usize, usize)>;

fn answers(text: &str) -> Result<Vec<(String, Chosen)>, String> {
    let questions = written(SURVEY, read_questions).unwrap();
    let all = written(text, |path| read_real_answers(path, &questions))?;
    Ok(all.people.into_iter().map(|one| (one.person, one.options.into_iter().collect())).collect())
}

#[test]
fn a_loosely_typed_survey_is_read_and_survives_a_round_trip() {
    let questions = written(SURVEY, read_questions).unwrap();
    let kinds: Vec<_> = questions.iter().map(|question| (question.id.as_str(), question.kind)).collect();
    assert_eq!(
        kinds,
        [("fee", QuestionKind::Scale), ("Q2", QuestionKind::Choice), ("Q3", QuestionKind::Open)]
    );
    assert_eq!(written(&to_file(&questions), read_questions).unwrap(), questions);
}

#[test]
fn a_mistake_in_a_survey_is_named_with_its_line() {
    for (question, expected) in [
        (
            r#"{"text": "B?", "type": "scale", "options": ["One"]}"#,
            "line 2: the question \"Q2\" needs at least two options",
        ),
        (r#"{"id": "q1", "text": "B?"}"#, "line 2: two questions have the id"),
        (r#"{"text": "B?", "type": "rank"}"#, "line 2, field type: expected one of open, choice, scale"),
        (r#"{"text": "B?", "optoins": []}"#, "line 2, field optoins"),
    ] {
        let error =
            written(&format!("{{\"questions\": [{{\"text\": \"A?\"}},\n{question}]}}"), read_questions)
                .unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
    assert!(written(r#"{"questions": []}"#, read_questions).unwrap_err().contains("there is no question"));
}

#[test]
fn real_answers_are_the_same_in_a_wide_table_and_a_long_one() {
    let expected = Ok(vec![("ann".into(), vec![(0, 2), (1, 1)]), ("bo".into(), vec![(0, 1)])]);
    assert_eq!(
        answers("Wave 1\n\nID;Age;FEE;最常去哪里？\nann;30;agree;'=公园\nbo;40;Neither;N/A\n"),
        expected
    );
    assert_eq!(
        answers("person,question,answer\nann,fee,yes\nbo,fee,pass\nann,q2,=公园\nann,other,7\n"),
        expected
    );
    assert_eq!(
        answers("序号,3、Libraries should charge,4、最常去哪里\nann,Agree,=公园\nbo,Neither,(跳过)\n"),
        expected
    );
    let qualtrics = "StartDate,ResponseId,fee,Q2,Q7\nStart Date,Response ID,Should libraries charge?,Do you consent?,最常去哪里？\n\
        2026-01-02,ann,Agree,Yes,=公园\n2026-01-02,bo,Neither,Yes,\n";
    assert_eq!(answers(qualtrics), expected);
    for (table, problem) in [
        ("id,fee\nann,3\n", "line 2, field fee: \"3\" is no option"),
        ("id,fee\nann,Agree\nann,Disagree\n", "line 3, field fee: \"ann\" gave another answer"),
        ("id,age\nann,3\n", "it answers none"),
    ] {
        assert!(answers(table).unwrap_err().contains(problem), "{:?}", answers(table));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_real_answer_is_read_whatever_the_separator(chosen in prop::collection::vec(0..3_usize, 1..20), separator in "[,;\t]") {
        let rows = chosen.iter().enumerate().map(|(row, option)| format!("p{row}{separator}{}\n", ["DISAGREE", "neither", " Agree"][*option]));
        let read = answers(&format!("person{separator}fee\n{}", rows.collect::<String>())).unwrap();
        prop_assert_eq!(read.iter().map(|(_, options)| options[0].1).collect::<Vec<_>>(), chosen);
    }
}
