//! What real people answered: a row for each person, or a row for each person and question.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use kith_core::{
    base::language::caseless,
    persona::stance::Stance,
    record::{
        agreement_scale::AgreementScale,
        survey::{QuestionKind, SurveyQuestion},
    },
};

use crate::{
    FormatError, Read, cell,
    import::folded,
    limits::PEOPLE,
    records::unguarded,
    stream::Bytes,
    table::{Row, Table, delimited, workbook},
};

/// The names that each column may have, as [`folded`] gives them.
#[rustfmt::skip]
const PERSON: &[&str] = &[
    "person", "personid", "id", "respondentid", "responseid", "participantid", "userid", "caseid", "respondent", "participant",
    "name", "编号", "序号", "受访者", "姓名",
];
const QUESTION: &[&str] = &["question", "questionid", "postid", "post", "statement", "问题", "题目"];
const ANSWER: &[&str] = &["answer", "response", "stance", "vote", "答案", "回答"];

/// One real respondent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RealAnswers {
    /// An id or a name. Empty where the table has neither.
    pub person: String,
    /// Under each question's place, that of the chosen option.
    pub options: BTreeMap<usize, usize>,
}

pub fn read_real_answers(
    path: &Path,
    questions: &[SurveyQuestion],
) -> Result<Read<Vec<RealAnswers>>, FormatError> {
    let closed = questions.iter().enumerate().filter(|(_, question)| question.kind != QuestionKind::Open);
    let places: HashMap<_, _> = closed
        .flat_map(|(place, question)| [&question.text, &question.id].map(|name| (caseless(name), place)))
        .collect();
    let place_of = |name: &str| places.get(&caseless(&unguarded(name))).copied();
    let knows = |name: &str| {
        place_of(name).is_some() || [PERSON, QUESTION, ANSWER].concat().contains(&folded(name).as_str())
    };
    let Table { header, rows, mut warnings } = open(path, &knows)?;
    let named = |names: &'static [&str]| {
        let found =
            names.iter().filter_map(|name| header.columns.iter().find(|column| folded(column) == *name));
        found.filter(|column| place_of(column).is_none()).collect::<Vec<_>>()
    };
    let (person, asked, answer) =
        (named(PERSON).first().copied(), named(QUESTION), named(ANSWER).first().copied());
    let wide: Vec<_> = (header.columns.iter())
        .filter_map(|column| {
            Some((place_of(column).or_else(|| place_of(header.questions.get(column)?))?, column))
        })
        .collect();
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
    Ok(Read { value: all, warnings }.about(Some(path)))
}

fn open(path: &Path, knows: &dyn Fn(&str) -> bool) -> Result<Table, FormatError> {
    let bytes = Bytes::open(path)?;
    if bytes.head.starts_with(workbook::SIGNATURE) {
        return Ok(workbook::read(&bytes.whole(path)?, None, knows, path)?.0);
    }
    let mut text = bytes.text();
    let warnings = std::mem::take(&mut text.warnings);
    let mut table = delimited::read(text, knows, path)?;
    table.warnings.extend(warnings);
    Ok(table)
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
