use std::path::PathBuf;

use kith_core::base::ids::PersonId;
use kith_lab::{
    Lab,
    api::{Audience, Job, PredictOptions, ReactionSource},
};

use super::{
    arguments, message_tests,
    output::{Output, note, warn, word},
    reports::split_by,
    watch::Watcher,
};
use crate::error::Result;

pub fn predict(lab: &Lab, arguments: arguments::Predict, output: Output) -> Result {
    let (
        arguments::Predict {
            history,
            collection,
            queries,
            out,
            post: posts,
            people,
            panel,
            by,
            samples,
            ask,
            reply,
            without,
        },
        watcher,
    ) = (arguments, Watcher::new(lab));
    if let (Some(history), Some(queries), Some(out)) = (&history, queries, out) {
        let read = watcher.attend(Job::Prediction, |lab| {
            lab.predictions.predict_file(history, &queries, &out, ask, without)
        })?;
        read.warnings.iter().for_each(|warning| warn(warning));
        note(&format!("Predictions written to {}: {}.", out.display(), read.value.len()));
        return read
            .value
            .iter()
            .filter(|_| output.json)
            .try_for_each(|prediction| output.item(prediction, String::new));
    }
    let audience = match reaction_source(history, collection) {
        None if let Some(name) = panel.clone() => Audience::Panel { name },
        Some(survey) => Audience::Voters { survey, people },
        None => Audience::People { people: people.into_iter().map(PersonId::new).collect() },
    };
    if reply {
        let turns =
            watcher.attend(Job::Prediction, |lab| lab.predictions.predict_replies(posts, audience))?;
        return turns.iter().try_for_each(|turn| {
            output.item(turn, || {
                format!(
                    "{} (simulated) · {} {:.2}\n    {}",
                    turn.author,
                    word(&turn.stance),
                    turn.p_agree.get(),
                    turn.view()
                )
            })
        });
    }
    let options = PredictOptions {
        posts,
        audience,
        ask,
        samples: samples.unwrap_or(panel.is_some().into()),
        seed: None,
    };
    let found = watcher
        .attend(Job::Prediction, |lab| lab.message_tests.test_messages(options, split_by(by.clone())))?;
    message_tests::show_new(&found, by.is_some(), output)
}

pub fn reaction_source(path: Option<PathBuf>, collection: Option<String>) -> Option<ReactionSource> {
    path.map(|path| ReactionSource::File { path })
        .or(collection.map(|name| ReactionSource::Collection { name }))
}
