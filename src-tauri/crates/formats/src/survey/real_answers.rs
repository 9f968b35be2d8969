//! What real people answered: a row for each person, or a row for each person and question.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::Path,
};

use kith_core::{
    base::language::words,
    persona::stance::Stance,
    record::{
        agreement_scale::AgreementScale,
        survey::{QuestionKind, SurveyQuestion, subject_of},
    },
};

use crate::{
    FormatError, Read, cell,
    import::folded,
    limits::PEOPLE,
    records::unguarded,
    table::{Row, Table},
};

/// The names that each column may have, as [`folded`] gives them.
#[rustfmt::skip]
const PERSON: &[&str] = &[
    "person", "personid", "id", "respondentid", "responseid", "participantid", "userid", "caseid", "respondent", "participant",
    "name", "编号", "序号", "受访者", "姓名",
];
const QUESTION: &[&str] = &["question", "questionid", "postid", "post", "statement", "问题", "题目"];
const ANSWER: &[&str] = &["answer", "response", "stance", "vote", "答案", "回答"];

const SKIPS: [&str; 9] = [
    "跳过",
    "空",
    "拒答",
    "不愿透露",
    "skipped",
    "refused",
    "prefernottosay",
    "prefernottoanswer",
    "noanswer",
];

/// One real respondent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RealAnswers {
    /// An id or a name. Empty where the table has neither.
    pub person: String,
    /// Under each question's place, that of the chosen option.
    pub options: BTreeMap<usize, usize>,
}

#[derive(Debug, Default)]
pub struct RealTable {
    pub people: Vec<RealAnswers>,
    /// What the columns that hold the answers are called as attributes, should the same table be imported as people.
    pub attributes: Vec<String>,
}

pub fn read_real_answers(path: &Path, questions: &[SurveyQuestion]) -> Result<Read<RealTable>, FormatError> {
    let closed = questions.iter().enumerate().filter(|(_, question)| question.kind != QuestionKind::Open);
    let places: HashMap<_, _> = closed
        .flat_map(|(place, question)| [&question.text, &question.id].map(|name| (subject_of(name), place)))
        .collect();
    let place_of = |name: &str| places.get(&subject_of(&unguarded(name))).copied();
    let knows = |name: &str| {
        place_of(name).is_some() || [PERSON, QUESTION, ANSWER].concat().contains(&folded(name).as_str())
    };
    let Table { header, rows, mut warnings } = Table::open(path, &knows)?;
    let named = |names: &'static [&str]| {
        let found =
            names.iter().filter_map(|name| header.columns.iter().find(|column| folded(column) == *name));
        found.filter(|column| place_of(column).is_none()).collect::<Vec<_>>()
    };
    let (person, asked, answer) =
        (named(PERSON).first().copied(), named(QUESTION), named(ANSWER).first().copied());
    let wording = |column: &String| {
        header.questions.get(column).filter(|wording| !wording.is_empty() && *wording != column)
    };
    // Where a column says what it asked, its code alone may be that of another question.
    let question_in = |column: &String| {
        let by_code = || {
            place_of(column)
                .filter(|place| wording(column).is_none_or(|own| is_reworded(own, &questions[*place].text)))
        };
        wording(column).and_then(|own| place_of(own)).or_else(by_code)
    };
    let wide: Vec<_> =
        header.columns.iter().filter_map(|column| Some((question_in(column)?, column))).collect();
    let attributes = wide.iter().map(|(_, column)| subject_of(wording(column).unwrap_or(column))).collect();
    let (mut all, mut seats, mut unusable) = (Vec::<RealAnswers>::new(), HashMap::new(), 0);
    for row in rows.filter(|row| !row.as_ref().is_ok_and(Row::is_total)) {
        let row = row?;
        let text = |column: &String| row.cells.get(column).and_then(cell::text).map(|text| unguarded(&text));
        let long = asked.iter().find_map(|column| place_of(&text(column)?)).zip(answer);
        let person =
            person.and_then(|column| row.cells.get(column)).and_then(cell::id).map(|id| unguarded(&id));
        for (place, column) in wide.iter().copied().chain(long) {
            let (question, Some(given)) = (&questions[place], text(column)) else { continue };
            let Some(option) = option_in(question, &given) else {
                if row.cells.get(column).and_then(cell::datum).is_none()
                    || cell::vote(&given) == Some(Stance::Neutral)
                    || SKIPS.contains(&folded(&given).as_str())
                {
                    unusable += 1;
                    continue;
                }
                let problem = format!(
                    "\"{given}\" is no option of the question \"{}\". Its options are {}",
                    question.id,
                    question.options.join(", ")
                );
                return Err(FormatError::at(path, row.number, column, problem));
            };
            let seat = *seats.entry(person.clone().ok_or(row.number)).or_insert(all.len());
            all.extend((seat == all.len()).then(|| RealAnswers {
                person: person.clone().unwrap_or_default(),
                ..RealAnswers::default()
            }));
            if all[seat].options.insert(place, option).is_some_and(|earlier| earlier != option) {
                let problem = format!(
                    "\"{}\" gave another answer to \"{}\" before. Keep one",
                    all[seat].person, question.id
                );
                return Err(FormatError::at(path, row.number, column, problem));
            }
        }
        if all.len() as u64 > 10 * PEOPLE {
            return Err(FormatError::unusable(
                path,
                format!("it holds over {} respondents. Take a part of it", 10 * PEOPLE),
            ));
        }
    }
    if all.is_empty() {
        let problem = format!(
            "it answers none of the survey's closed questions. Name a column after each question's id, or give the columns person, \
             question and answer. Its columns are {}",
            crate::import::listed(&header.columns)
        );
        return Err(FormatError::unusable(path, problem));
    }
    warnings.extend(
        (unusable > 0).then(|| format!("answers that pass or are missing, and are left out: {unusable}")),
    );
    Ok(Read { value: RealTable { people: all, attributes }, warnings }.about(Some(path)))
}

/// Whether most words of the shorter text are in the other.
fn is_reworded(one: &str, other: &str) -> bool {
    let [one, other] = [one, other]
        .map(|text| HashSet::<_>::from_iter(words(&text.to_lowercase()).iter().map(ToString::to_string)));
    2 * one.intersection(&other).count() > one.len().min(other.len())
}

/// By its words, or by its side where only one option is on it. A bare number is not taken for a place, since surveys count from
/// 0 or 1 and from either end.
fn option_in(question: &SurveyQuestion, given: &str) -> Option<usize> {
    question.option_named(given).or_else(|| {
        let side = match cell::vote(given).filter(|_| !given.contains(char::is_numeric))? {
            Stance::Agree => 1.0,
            Stance::Neutral => 0.0,
            Stance::Disagree => -1.0,
        };
        let scale = AgreementScale::of(&question.options)?;
        let mut places = scale.sides().enumerate().filter(|(_, own)| *own == side).map(|(place, _)| place);
        places.next().filter(|_| places.next().is_none())
    })
}
