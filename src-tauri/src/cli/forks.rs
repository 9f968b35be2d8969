use kith_core::{
    base::ids::{PersonId, RunId},
    persona::mood::Mood,
    record::{fork::Change, framing::Sides},
    sim::modes,
};
use kith_lab::{
    Lab,
    api::{Comparison, Contrast, Event, ForkOptions, RunSummary, Task},
};

use super::{
    arguments,
    output::{Output, note, word},
    render,
    watch::Watcher,
};
use crate::error::{Error, Result};

pub fn fork(lab: &Lab, fork: arguments::Fork, output: Output) -> Result {
    let (run, watcher) = (fork.run, Watcher::new(lab));
    let options = ForkOptions { turn: fork.turn, controls: fork.controls, change: change(fork)? };
    let Comparison { branch, controls, .. } = lab.forks.fork_run(run, options)?;
    follow(lab, &watcher, &branch, &[vec![branch.clone()], controls].concat(), output)?;
    if output.json {
        note(&format!("The branch is run {0}. `kith compare {0}` sets it beside its original.", branch.id));
        return Ok(());
    }
    output.heading(&table(&lab.forks.comparison(branch.id)?))
}

pub fn compare(lab: &Lab, run: RunId, complete: bool, output: Output) -> Result {
    if complete {
        let (watcher, branch) = (Watcher::new(lab), lab.forks.comparison(run)?.branch);
        follow(lab, &watcher, &branch, &lab.forks.complete_comparison(run)?, None)?;
    }
    let comparison = lab.forks.comparison(run)?;
    let Comparison { original, branch, .. } = &comparison;
    let kept = branch.fork.as_ref().map_or(0, |fork| fork.kept as usize);
    // A network's turns do not pair up.
    let turns = |run: &RunSummary| {
        if modes::of(run.mode).has_network() { Ok(Vec::new()) } else { lab.runs.turns(run.id) }
    };
    for (left, right) in turns(original)?.iter().zip(&turns(branch)?).skip(kept) {
        output.heading(&format!(
            "{} {}{} {}",
            original.id,
            render::turn(left, original),
            branch.id,
            render::turn(right, branch)
        ))?;
    }
    output.item(&comparison, || table(&comparison))
}

/// Waits for all the runs, and prints the branch's turns if there is an output for them.
fn follow(
    lab: &Lab,
    watcher: &Watcher,
    branch: &RunSummary,
    runs: &[RunSummary],
    output: impl Into<Option<Output>>,
) -> Result {
    let (tasks, output): (Vec<_>, _) =
        (runs.iter().map(|run| Task::Run { run: run.id }).collect(), output.into());
    let mut lines = lab.runs.turn_lines(branch.id)?;
    let ended = watcher.follow(&tasks, runs, |event| match (event, output) {
        (Event::Turn { turn }, Some(output)) if turn.run == branch.id => {
            lines.take_in(turn);
            output.item(&lines.line(turn, false), || render::turn(turn, branch))
        }
        _ => Ok(()),
    });
    ended.map_err(|error| error.with_way_on(&format!("kith compare {} --complete", branch.id)))
}

fn change(fork: arguments::Fork) -> Result<Change> {
    let arguments::Change {
        value,
        without_value,
        remember,
        forget,
        mood,
        post,
        claim,
        no_sides,
        on_model,
        feed,
        remove_post,
        remove_person,
        correction,
    } = fork.change;
    let (person, index) = (
        PersonId::new(fork.person.unwrap_or_default()),
        fork.instead_of.or(without_value).map(|number| number - 1),
    );
    Ok(match (remember, forget, mood, post, on_model) {
        (Some(text), ..) => Change::Remember { person, text },
        (_, Some(memory), ..) => Change::Forget { person, memory },
        (_, _, Some(mood), ..) => Change::Mood { person, mood: parse_mood(&mood)? },
        (.., Some(text), _) => Change::Post { post: fork.which, text },
        (.., Some(model)) => Change::Model { model },
        _ if let Some(feed) = feed => Change::Feed { feed },
        _ if let Some(post) = remove_post => Change::RemovePost { post },
        _ if let Some(person) = remove_person => Change::RemovePerson { person: PersonId::new(person) },
        _ if let Some(text) = correction => Change::Correction { post: fork.which, text },
        _ if no_sides => Change::Claim { post: fork.which, sides: Sides::None, text: None },
        _ if claim.is_some() => Change::Claim { post: fork.which, sides: Sides::Claim, text: claim },
        _ => Change::Value { person, index, text: value },
    })
}

fn parse_mood(text: &str) -> Result<Mood> {
    let dimensions = || {
        let pairs = text.split(',').map(|pair| {
            let (name, amount) = pair.split_once('=')?;
            let (name, _) = Mood::DIMENSIONS.into_iter().find(|(known, _)| *known == name.trim())?;
            Some((name.to_owned(), serde_json::json!(amount.trim().parse::<f64>().ok()?)))
        });
        serde_json::from_value(serde_json::Value::Object(pairs.collect::<Option<_>>()?)).ok()
    };
    Mood::from_word(text).or_else(dimensions).ok_or_else(|| {
        let names = Mood::DIMENSIONS.map(|(name, _)| name).join(", ");
        Error::Failed(format!(
            "\"{text}\" is not a mood. Give a word such as calm, cheerful, wary or angry, or amounts as in anger=0.8 for any of {names}"
        ))
    })
}

fn table(
    Comparison { original, branch, controls, turns, controls_counted, contrasts }: &Comparison,
) -> String {
    let row = |[person, measure, before, after, difference, noise, verdict]: [&str; 7]| {
        format!("{person:<14} {measure:<12} {before:>7} {after:>7} {difference:>10} {noise:>7}  {verdict}")
            .trim_end()
            .to_owned()
            + "\n"
    };
    let scope = match modes::of(branch.mode).has_network() {
        true => "Figures after the last round, and exposure since the fork".to_owned(),
        false => format!("Means over the turns since the fork, which number {turns}"),
    };
    let mut text =
        format!("{scope}. With a new seed alone, every row stays within its noise 95 times in 100.\n\n");
    text += &row(["", "", &original.id.to_string(), &branch.id.to_string(), "difference", "noise", ""]);
    for Contrast { person, measure, original, branch, difference, noise, beyond_noise } in contrasts {
        text += &row([
            person.as_ref().map_or("everyone", |person| &person.0),
            &word(measure),
            &format!("{original:.2}"),
            &format!("{branch:.2}"),
            &format!("{difference:+.2}"),
            &noise.map_or("–".into(), |noise| format!("±{noise:.2}")),
            if *beyond_noise { "beyond noise" } else { "" },
        ]);
    }
    if (*controls_counted as usize) < controls.len() || original.turns_done != branch.turns_done {
        text +=
            &format!("\nSome runs are unfinished. `kith compare {} --complete` plays the rest.", branch.id);
    }
    text.trim_end().to_owned()
}
