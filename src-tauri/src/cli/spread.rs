//! How far a post has travelled in a network.

use kith_core::base::language::{shortened, single_spaced};
use kith_lab::{
    Lab,
    api::{CascadeReader, PostReach, RoundFigures, Tally},
};
use serde_json::json;

use super::{
    arguments::{Spread, SpreadView},
    output::{Output, word},
};
use crate::error::Result;

pub fn spread(lab: &Lab, Spread { run, view, post, round }: Spread, output: Output) -> Result {
    let (people, spread) = (lab.runs.kept_summary(run)?.people, lab.networks.spread(run, post, round)?);
    let posts = || lab.networks.posts(run, 0, u32::MAX).map(|page| page.posts);
    match view {
        SpreadView::Rounds => {
            output.heading("round  reach  depth  agreement  polarisation  exposure")?;
            spread.rounds.iter().try_for_each(|figures| output.item(figures, || row(figures)))
        }
        SpreadView::Cascade => spread.tree().into_iter().try_for_each(|reader| {
            let (CascadeReader { turn, via, depth, action, stance, .. }, person) =
                (reader, &people[reader.seat as usize]);
            let mut line = json!(reader);
            line["person"] = json!(person.id);
            let indent = "  ".repeat(depth.saturating_sub(1) as usize);
            output.item(&line, || {
                format!(
                    "{indent}{turn} {} · {} · {} · {}",
                    person.name,
                    word(&via),
                    word(&stance),
                    word(&action)
                )
            })
        }),
        SpreadView::Unreached => {
            let author =
                posts()?.into_iter().find(|found| found.post.id == post).and_then(|found| found.post.by);
            let mut unreached: Vec<_> = people
                .iter()
                .map(|person| Some(person).filter(|_| Some(&person.id) != author.as_ref()))
                .collect();
            spread.readers.iter().for_each(|reader| unreached[reader.seat as usize] = None);
            unreached.into_iter().flatten().try_for_each(|person| {
                output.item(&json!({"person": person.id, "name": person.name}), || {
                    format!("{}  {}", person.id, person.name)
                })
            })
        }
        SpreadView::Posts => {
            output.heading("post     reach  depth  likes  shares  replies")?;
            posts()?.iter().try_for_each(|found| {
                let PostReach { post, tally: Tally { reach, depth, likes, shares, replies, .. } } = found;
                let (id, text) = (post.id.to_string(), shortened(&single_spaced(&post.text), 70));
                output.item(found, || {
                    format!("{id:<8} {reach:>5} {depth:>6} {likes:>6} {shares:>7} {replies:>8}  {text}")
                })
            })
        }
    }
}

fn row(RoundFigures { round, reach, depth, agreement, polarisation, exposure, .. }: &RoundFigures) -> String {
    let [agreement, polarisation, exposure] = [agreement, polarisation, exposure]
        .map(|figure| figure.map_or("–".into(), |figure| format!("{figure:.2}")));
    format!("{round:>5} {reach:>6} {depth:>6} {agreement:>10} {polarisation:>13} {exposure:>9}")
}
