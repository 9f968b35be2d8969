//! What an adapter learns from: a person, a post and their ideal reaction.

use std::collections::{BTreeMap, HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::eval_sample::EvalSample;
use crate::{
    base::{
        ids::{ExampleId, RunId, StudyId, TurnId},
        language::normalised,
        seed::Seed,
    },
    persona::{
        profile::{Account, Profile},
        stance::Stance,
    },
};

/// Fewer leave nothing to learn from once some are held out.
pub const FEWEST: usize = 8;
const HELD_OUT_SHARE: f64 = 0.2;
/// They are read at every check, and more would tell little more.
const MOST_HELD_OUT: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct TrainingExample {
    pub profile: Profile,
    /// The text that is answered.
    pub post: String,
    pub reply: String,
    /// Null has it inferred from the reply.
    pub stance: Option<Stance>,
    pub thought: Option<String>,
    /// Who wrote the post, and under which opening post, where it is itself a reply.
    pub author: Option<String>,
    pub thread: Option<String>,
    /// The imported author or the simulated person who wrote the post.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub post_by: Option<Account>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Provenance {
    /// A model wrote it, and it passed the agent's checks.
    Teacher {
        model: String,
        run: RunId,
        turn: TurnId,
    },
    /// The referee passed it too.
    Debate {
        model: String,
        run: RunId,
        turn: TurnId,
        score: f64,
    },
    Liked {
        study: StudyId,
        rater: String,
        scripted: bool,
    },
    Rewritten {
        study: StudyId,
        rater: String,
        scripted: bool,
    },
    /// A real person wrote it.
    History {
        collection: String,
    },
    File {
        name: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExampleStatus {
    Waiting,
    Kept,
    Dropped,
}

/// An item of a data set.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct StoredExample {
    pub id: ExampleId,
    #[serde(flatten)]
    pub example: TrainingExample,
    pub origin: Provenance,
    pub status: ExampleStatus,
    /// The reply as it came, if it was edited in review.
    pub original: Option<String>,
}

/// Indices of examples. The two parts share no post and no thread.
#[derive(Debug, PartialEq, Eq)]
pub struct Split {
    pub training: Vec<usize>,
    pub held_out: Vec<usize>,
}

impl From<EvalSample> for TrainingExample {
    fn from(EvalSample { profile, post, reply }: EvalSample) -> Self {
        Self { profile, post, reply, stance: None, thought: None, author: None, thread: None, post_by: None }
    }
}

impl TrainingExample {
    /// Examples with the same one are duplicates.
    pub fn key(&self) -> String {
        serde_json::json!([self.profile.person_id(), normalised(&self.post), normalised(&self.reply)])
            .to_string()
    }

    pub fn sample(&self) -> EvalSample {
        EvalSample { profile: self.profile.clone(), post: self.post.clone(), reply: self.reply.clone() }
    }
}

impl Provenance {
    /// Whether a model or a script wrote the reply. A file does not say.
    pub fn is_simulated(&self) -> Option<bool> {
        match self {
            Self::Teacher { .. } | Self::Debate { .. } | Self::Liked { .. } => Some(true),
            Self::Rewritten { scripted, .. } => Some(*scripted),
            Self::History { .. } => Some(false),
            Self::File { .. } => None,
        }
    }
}

/// Holds out about a fifth. None where all answer one post. Whatever stands under a held-out post is kept from the
/// training, even where it is more than is needed.
pub fn split(examples: &[TrainingExample], seed: Seed) -> Option<Split> {
    let mut groups = seed.of("posts").shuffled(by_thread(examples));
    // A group with most of the examples is held out only for want of any other.
    groups.sort_by_key(|group| 2 * group.len() > examples.len());
    let wanted = ((HELD_OUT_SHARE * examples.len() as f64).round() as usize).clamp(1, MOST_HELD_OUT);
    let (mut training, mut held_out, last) = (Vec::new(), Vec::new(), groups.len().checked_sub(1)?);
    for (index, group) in groups.into_iter().enumerate() {
        let fits = held_out.is_empty() || 2 * (held_out.len() + group.len()) <= examples.len();
        if held_out.len() < wanted && fits && index < last { &mut held_out } else { &mut training }
            .extend(group);
    }
    let mut held_out = seed.of("held out").shuffled(held_out);
    held_out.truncate(MOST_HELD_OUT);
    (!held_out.is_empty()).then_some(Split { training, held_out })
}

/// Takes from each profile whatever quotes the example's own reply or a held-out one, so that no answer can be copied.
pub fn hide_answers(examples: &mut [TrainingExample], held_out: &[usize]) {
    let mut hidden = HashMap::<_, Vec<_>>::new();
    for example in held_out.iter().map(|index| &examples[*index]) {
        hidden.entry(example.profile.person_id()).or_default().push(example.reply.clone());
    }
    for TrainingExample { profile, reply, .. } in examples {
        let others = hidden.get(&profile.person_id()).into_iter().flatten();
        others.chain([&*reply]).for_each(|text| crate::dataset::reference::unquote(profile, text));
    }
}

/// Returns how many duplicates were removed. The first of each stays.
pub fn deduplicate(examples: &mut Vec<TrainingExample>) -> usize {
    let (before, mut seen) = (examples.len(), HashSet::new());
    examples.retain(|example| seen.insert(example.key()));
    before - examples.len()
}

/// Examples that are linked by a post or a thread, however indirectly.
fn by_thread(examples: &[TrainingExample]) -> Vec<Vec<usize>> {
    let (mut leaders, mut firsts): (Vec<_>, _) = ((0..examples.len()).collect(), HashMap::new());
    let leader = |leaders: &[usize], index| {
        std::iter::successors(Some(index), |&index: &usize| {
            Some(leaders[index]).filter(|next| *next != index)
        })
        .last()
    };
    for (index, example) in examples.iter().enumerate() {
        for text in example.thread.iter().chain([&example.post]) {
            let first = *firsts.entry(normalised(text)).or_insert(index);
            if let Some((a, b)) = leader(&leaders, first).zip(leader(&leaders, index)) {
                leaders[a.max(b)] = a.min(b);
            }
        }
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    (0..examples.len()).for_each(|index| groups.entry(leader(&leaders, index)).or_default().push(index));
    groups.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::persona::profile::Example;

    fn example(post: &str, reply: &str) -> TrainingExample {
        EvalSample { profile: Profile::named("Ann"), post: post.into(), reply: reply.into() }.into()
    }

    #[test]
    fn the_parts_share_no_post_in_any_spelling_and_no_thread() {
        let mut examples: Vec<_> = (0..20).map(|index| example(&format!("Post {index}."), "Aye.")).collect();
        examples.extend([
            example("POST 0", "No."),
            TrainingExample { thread: Some("Post 1.".into()), ..example("Post 2", "Hm.") },
        ]);
        let mut ever = HashSet::new();
        for seed in 0..40 {
            let Split { training, held_out } = split(&examples, Seed::new(seed)).unwrap();
            assert!(
                training.len() + held_out.len() == 22 && (4..=6).contains(&held_out.len()),
                "{held_out:?}"
            );
            for (a, b) in [(0, 20), (1, 21), (1, 2)] {
                assert_eq!(held_out.contains(&a), held_out.contains(&b));
            }
            ever.extend(held_out);
        }
        assert_eq!(ever.len(), 22);
    }

    #[test]
    fn a_post_with_most_replies_is_trained_on_and_a_lone_post_cannot_be_split() {
        let mut examples = vec![example("One.", "Aye."); 9];
        assert_eq!((split(&examples, Seed::new(0)), split(&[], Seed::new(0))), (None, None));
        examples.push(example("Two.", "Aye."));
        (0..9).for_each(|seed| assert_eq!(split(&examples, Seed::new(seed)).unwrap().held_out, [9]));
        assert_eq!((deduplicate(&mut examples), examples.len()), (8, 2));
    }

    #[test]
    fn no_profile_shows_its_own_answer_or_a_held_out_one() {
        let mut examples = ["First.", "Second.", "Third."].map(|reply| example(reply, reply));
        let quoted: Vec<_> = examples.iter().map(|example| Example::new(None, &example.reply)).collect();
        examples.iter_mut().for_each(|example| example.profile.example_replies.clone_from(&quoted));
        hide_answers(&mut examples, &[2]);
        let shown = examples.map(|example| example.profile.example_replies);
        assert_eq!(shown, [&quoted[1..2], &quoted[..1], &quoted[..2]]);
    }
}
