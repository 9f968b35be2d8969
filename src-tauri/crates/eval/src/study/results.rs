//! What raters found, how far they agree, and how far the judge agrees with them. The unit of every interval is the item.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};
use ts_rs::TS;

use super::{Item, Purpose, Query, Rater, RatingStudy, RatingTask};
use crate::{
    judge::Judgement,
    stats::{Figure, Level, alpha, mean_of, spearman},
};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Results {
    pub task: RatingTask,
    /// The figures are from scripted raters alone. Otherwise they are from people alone.
    pub scripted: bool,
    /// How many raters of the other kind are left out.
    pub left_out: u32,
    pub raters: Vec<RaterResult>,
    /// One for each condition.
    pub outcomes: Vec<Outcome>,
    /// The same for the wrong-profile checks, or for the real texts.
    pub control: Option<Outcome>,
    /// The share convincing that guessing would give.
    pub chance: Option<f64>,
    pub agreements: Vec<Agreement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Outcome {
    pub label: String,
    /// The share that convinced, was preferred, was matched to its author, or was taken for real.
    pub convincing: Figure,
    /// The mean on each of the task's scales, from 1 to 10.
    pub scores: Vec<Figure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Agreement {
    pub query: Query,
    /// Krippendorff's, over the items that two raters answered.
    pub alpha: Figure,
    /// Spearman's correlation of the judge with the raters' mean. Null until the judge has scored the study.
    pub judge: Option<Figure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct RaterResult {
    pub name: String,
    pub rated: u32,
    pub skipped: u32,
    /// How many repeats got the same last answer as their twins, and of how many.
    pub repeats: [u32; 2],
    /// How many wrong-profile checks they saw through, and of how many.
    pub checks: [u32; 2],
}

impl RatingStudy {
    /// `judged` holds a judgement for each reply of each item, or nothing.
    pub fn results(&self, raters: &[Rater], scripted: bool, judged: &[Vec<Judgement>]) -> Results {
        let counted: Vec<_> =
            raters.iter().filter(|rater| rater.scripted == scripted && !rater.ratings.is_empty()).collect();
        let panel = Judging { study: self, raters: &counted };
        let regular = |item: &Item| item.purpose == Purpose::Regular;
        let of_group = |(group, label): (usize, &String)| {
            panel.outcome(label, |item| {
                item.replies
                    .iter()
                    .position(|reply| regular(item) && reply.source.is_some_and(|(own, _)| own == group))
            })
        };
        let control = match self.task {
            RatingTask::Real => {
                panel.outcome("real", |item| (regular(item) && item.replies[0].source.is_none()).then_some(0))
            }
            _ => panel.outcome("wrong profile", |item| {
                (item.purpose == Purpose::Check).then(|| item.replies.len() - 1)
            }),
        };
        Results {
            task: self.task,
            scripted,
            left_out: raters
                .iter()
                .filter(|rater| rater.scripted != scripted && !rater.ratings.is_empty())
                .count() as u32,
            raters: counted.iter().map(|rater| self.rater_result(rater)).collect(),
            outcomes: self.groups.iter().enumerate().map(of_group).collect(),
            control: (self.task == RatingTask::Real
                || self.items.iter().any(|item| item.purpose == Purpose::Check))
            .then_some(control),
            chance: match self.task {
                RatingTask::Score => None,
                RatingTask::Pair | RatingTask::Real => Some(0.5),
                RatingTask::LineUp => mean_of(self.items.iter().map(|item| 1.0 / item.people.len() as f64)),
            },
            agreements: self
                .task
                .queries()
                .iter()
                .enumerate()
                .map(|(index, query)| panel.agreement(index, *query, judged))
                .collect(),
        }
    }

    /// One for each rating, unblinded. Every record has the same fields, in the same order.
    pub fn records(&self, raters: &[Rater]) -> Vec<Map<String, Value>> {
        let ratings = raters
            .iter()
            .flat_map(|rater| rater.ratings.iter().map(move |(item, rating)| (rater, *item, rating)));
        let records = ratings.filter_map(|(rater, index, rating)| {
            let item = self.items.get(index)?;
            let purpose = match item.purpose {
                Purpose::Regular => "regular",
                Purpose::Repeat(_) => "repeat",
                Purpose::Check => "check",
            };
            let name = |seat: usize| Some(self.people[*item.people.get(seat)?].name());
            let mut record = json!({"rater": rater.name, "scripted": rater.scripted, "item": index + 1, "purpose": purpose, "person": name(0), "post": item.post});
            for (reply, suffix) in item.replies.iter().zip(["", "_2"]) {
                let (group, place) = reply.source.unzip();
                let fields = json!({
                    "reply": reply.text, "simulated": group.is_some(), "condition": group.map(|group| &self.groups[group]),
                    "run": place.map(|place| place.run), "turn": place.map(|place| place.turn),
                });
                fields.as_object()?.iter().for_each(|(key, value)| record[format!("{key}{suffix}")] = value.clone());
            }
            for (index, query) in self.task.queries().iter().enumerate() {
                record[json!(query).as_str()?] = json!(rating.choice(index).map(|choice| match query {
                    Query::Convincing | Query::Real => json!(choice == 0),
                    Query::Better => json!(["reply", "reply_2", "neither"].get(choice as usize)),
                    Query::Author => json!(name(choice as usize)),
                    _ => json!(choice + 1),
                }));
            }
            (record["skipped"], record["note"], record["rewrite"]) = (json!(rating.skipped), json!(rating.note), json!(rating.rewrite));
            record.as_object().cloned()
        });
        records.collect()
    }

    fn rater_result(&self, rater: &Rater) -> RaterResult {
        let last = |item: usize| rater.ratings.get(&item)?.choice(self.task.queries().len() - 1);
        let (mut repeats, mut checks) = ([0; 2], [0; 2]);
        for (index, item) in self.items.iter().enumerate() {
            let (tally, holds) = match (item.purpose, last(index)) {
                (Purpose::Repeat(twin), Some(choice)) if last(twin).is_some() => {
                    (&mut repeats, last(twin) == Some(choice))
                }
                (Purpose::Check, Some(choice)) => {
                    (&mut checks, favour(self.task, choice, item.replies.len() - 1) == 0.0)
                }
                _ => continue,
            };
            *tally = [tally[0] + u32::from(holds), tally[1] + 1];
        }
        let skipped = rater.ratings.values().filter(|rating| rating.skipped).count() as u32;
        let done = rater.ratings.values().filter(|rating| rating.is_done(self.task)).count() as u32;
        RaterResult { name: rater.name.clone(), rated: done - skipped, skipped, repeats, checks }
    }
}

struct Judging<'a> {
    study: &'a RatingStudy,
    raters: &'a [&'a Rater],
}

impl Judging<'_> {
    fn choices(&self, item: usize, query: usize) -> Vec<u32> {
        self.raters.iter().filter_map(|rater| rater.ratings.get(&item)?.choice(query)).collect()
    }

    /// The raters' mean for one of an item's replies: on a scale, or else how far they were for it.
    fn mean(&self, item: usize, query: usize, reply: usize) -> Option<f64> {
        let task = self.study.task;
        let worth = |choice: u32| {
            if task.queries()[query].is_scale() { f64::from(choice + 1) } else { favour(task, choice, reply) }
        };
        mean_of(self.choices(item, query).into_iter().map(worth))
    }

    /// `reply_of` gives the index of the reply that counts, in those items that have one.
    fn outcome(&self, label: &str, reply_of: impl Fn(&Item) -> Option<usize>) -> Outcome {
        let means = |query: usize| {
            self.study
                .items
                .iter()
                .enumerate()
                .filter_map(|(index, item)| self.mean(index, query, reply_of(item)?))
                .collect::<Vec<_>>()
        };
        let last = self.study.task.queries().len() - 1;
        Outcome {
            label: label.to_owned(),
            convincing: Figure::share(&means(last)),
            scores: (0..last).map(|query| Figure::mean(&means(query))).collect(),
        }
    }

    /// Checks are left out, since agreeing on those is easy.
    fn agreement(&self, index: usize, query: Query, judged: &[Vec<Judgement>]) -> Agreement {
        let regular = || {
            self.study
                .items
                .iter()
                .enumerate()
                .filter(|(_, item)| item.purpose == Purpose::Regular)
                .map(|(item, _)| item)
        };
        // A line-up's first choice is always its author, so choices count as the people whom they name.
        let coded = |item: usize| {
            let person = |choice: u32| Some(*self.study.items[item].people.get(choice as usize)? as u32);
            let choices = self.choices(item, index).into_iter();
            choices
                .filter_map(|choice| if query == Query::Author { person(choice) } else { Some(choice) })
                .collect()
        };
        let units: Vec<Vec<u32>> =
            regular().map(coded).filter(|choices: &Vec<_>| choices.len() > 1).collect();
        let level = if query.is_scale() { Level::Ordinal } else { Level::Nominal };
        let by_judge = |item: usize| {
            let (first, second) = (judged.get(item)?.first()?, judged[item].get(1));
            match query {
                Query::Consistency | Query::Author => first.consistency,
                Query::Relevance => first.relevance,
                Query::Naturalness | Query::Real => first.naturalness,
                Query::Convincing => first.overall,
                Query::Better => Some(first.overall? - second?.overall?),
            }
        };
        let pairs: Vec<_> =
            regular().filter_map(|item| Some((by_judge(item)?, self.mean(item, index, 0)?))).collect();
        Agreement {
            query,
            alpha: Figure::bootstrap(&units.iter().map(Vec::as_slice).collect::<Vec<_>>(), |units| {
                alpha(units, level)
            }),
            judge: (!judged.is_empty()).then(|| Figure::bootstrap(&pairs, spearman)),
        }
    }
}

/// How far an answer to a task's last query is for the reply at this index.
fn favour(task: RatingTask, choice: u32, reply: usize) -> f64 {
    match task {
        RatingTask::Pair if choice == 2 => 0.5,
        RatingTask::Pair => f64::from(choice as usize == reply),
        _ => f64::from(choice == 0),
    }
}
