//! Printing message tests, and keeping the saved ones.

use kith_core::base::{ids::RecordId, language::shortened};
use kith_lab::{
    Lab,
    api::{Audience, Figure, Job, MessageTestSummary, MessageTestView, Prediction, Split},
    letter,
};
use serde_json::json;

use super::{
    arguments::PredictionsCommand,
    output::{Output, note, warn, word},
    reports::{self, remarks, split_by},
    watch::Watcher,
};
use crate::error::Result;

/// Fewer people who were picked one by one get their own lines and no summary.
const FEWEST_SUMMED: usize = 5;

pub fn predictions(lab: &Lab, command: Option<PredictionsCommand>, output: Output) -> Result {
    let (tests, listed) =
        (&lab.message_tests, |summary: &MessageTestSummary| output.item(summary, || title(summary)));
    match command.unwrap_or(PredictionsCommand::List { removed: false }) {
        PredictionsCommand::List { removed } => tests.list(removed)?.iter().try_for_each(listed),
        PredictionsCommand::Show { test, by } => {
            show(&tests.message_test(test, &split_by(by.clone()))?, by.is_some(), output)
        }
        PredictionsCommand::Rerun { test, by } => {
            let found = Watcher::new(lab)
                .attend(Job::Prediction, |_| tests.rerun_test(test, split_by(by.clone())))?;
            show_new(&found, by.is_some(), output)
        }
        PredictionsCommand::Export { test, export } => {
            reports::export(lab, RecordId::MessageTest(test), export, output)
        }
        PredictionsCommand::Housekeeping(command) => {
            listed(&tests.summary(reports::keep_house(lab, command, RecordId::MessageTest)?)?)
        }
    }
}

pub fn show_new(view: &MessageTestView, is_split: bool, output: Output) -> Result {
    let (id, seed) = (view.summary.id, view.summary.test.options.seed.unwrap_or_default());
    note(&format!("Message test {id}, seed {seed}. `kith export {id} --out report.html` writes its report."));
    show(view, is_split, output)
}

fn show(view: &MessageTestView, is_split: bool, output: Output) -> Result {
    let MessageTestView {
        summary: MessageTestSummary { id, test, .. },
        readers,
        splits,
        answer,
        caveats,
        ..
    } = view;
    test.warnings.iter().for_each(|warning| warn(warning));
    for (place, post) in test.options.posts.iter().enumerate() {
        output.heading(&format!("{}: {post}\n", letter(place)))?;
        for prediction in readers.iter().map(|reader| &reader.predictions[place]) {
            output.item(prediction, || render(prediction, readers.len() == 1))?;
        }
        output.heading("")?;
    }
    let samples: Vec<_> = readers
        .iter()
        .flat_map(|reader| reader.samples.iter().map(move |sample| (&reader.predictions[0].name, sample)))
        .collect();
    if readers.len() < FEWEST_SUMMED
        && !is_split
        && samples.is_empty()
        && !matches!(test.options.audience, Audience::Panel { .. })
    {
        return Ok(());
    }
    let replies = samples.iter().map(|(name, sample)| {
        json!({"name": name, "wording": letter(sample.wording as usize), "stance": sample.stance, "reply": sample.reply, "simulated": true})
    });
    let summary = json!({"test": id, "splits": splits, "samples": replies.collect::<Vec<_>>(), "calibrated": view.is_calibrated, "caveats": caveats});
    output.item(&summary, || {
        let actions = splits[0].actions.iter().enumerate().map(|(place, shares)| {
            let shares = shares
                .iter()
                .filter_map(|(action, share)| Some(format!("{} {:.2}", word(action), share.estimate?.value)));
            format!("\n  {}  {}", letter(place), shares.collect::<Vec<_>>().join("  "))
        });
        let replies = samples.iter().map(|(name, sample)| {
            format!(
                "\n{} · {name} (simulated) · {}\n    {}\n",
                letter(sample.wording as usize),
                word(&sample.stance),
                sample.reply
            )
        });
        format!(
            "{answer}\n\nShare agreeing, of those who take a side{}\n\nLikely actions{}\n{}\n{}",
            splits.iter().map(rows).collect::<String>(),
            actions.collect::<String>(),
            replies.collect::<String>(),
            caveats.join("\n")
        )
    })
}

fn title(MessageTestSummary { id, name, note, removed, test, people }: &MessageTestSummary) -> String {
    let wordings = test.options.posts.len();
    format!(
        "{:<5} {} {people:>4} people {wordings:>2} wordings  {name}{}",
        id.to_string(),
        test.created,
        remarks(note, *removed)
    )
}

fn rows(Split { by, group, agree, differences, .. }: &Split) -> String {
    let row = |(place, share): (usize, &Figure)| {
        let difference = place.checked_sub(1).map(|place| format!("less A: {}", differences[place]));
        format!("\n    {}  {share:<26}{}", letter(place), difference.unwrap_or_default())
            .trim_end()
            .to_owned()
    };
    let name = if by.is_empty() { "everybody".into() } else { format!("{}: {group}", shortened(by, 40)) };
    format!("\n  {name}{}", agree.iter().enumerate().map(row).collect::<String>())
}

fn render(found: &Prediction, with_precedents: bool) -> String {
    let mut clues: Vec<_> = found
        .clues
        .iter()
        .map(|(clue, amount)| (word(clue), *amount))
        .chain(found.profile.map(|amount| ("profile".into(), amount)))
        .collect();
    clues.sort_by(|(_, a), (_, b)| b.abs().total_cmp(&a.abs()));
    let clues: Vec<_> = clues.iter().take(3).map(|(clue, amount)| format!("{clue} {amount:+.1}")).collect();
    let precedents = found.precedents.iter().filter(|_| with_precedents).map(|earlier| {
        format!(
            "\n    {}: {}",
            if earlier.is_own {
                "wrote"
            } else if earlier.agreed {
                "agreed"
            } else {
                "disagreed"
            },
            earlier.text
        )
    });
    let Prediction { name, p_agree, p_disagree, p_pass, .. } = found;
    format!(
        "{:<24} agree {p_agree:.2}  disagree {p_disagree:.2}  pass {p_pass:.2}  ({}){}",
        shortened(name, 23),
        clues.join(", "),
        precedents.collect::<String>()
    )
}
