//! All that a rater's page is given: texts, in an order of the rater's own, and their own ratings.

use kith_core::{base::seed::Seed, persona::profile::Profile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Purpose, Query, Rater, Rating, RatingStudy, RatingTask};

/// Enough of each list to know a person by.
const SKETCHED_VALUES: usize = 6;
const SKETCHED_EXAMPLES: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Deck {
    /// The study's key. Its name is left out, since it might tell what is compared.
    pub study: String,
    pub rater: String,
    pub task: RatingTask,
    pub queries: Vec<Query>,
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Card {
    pub people: Vec<Sketch>,
    /// The post that opened the thread, where the message is a reply under it.
    pub thread: Option<String>,
    /// The message that is answered.
    pub post: String,
    pub replies: Vec<String>,
    pub rating: Rating,
}

/// A profile without its id and unknown fields, which might tell where it came from.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Sketch {
    pub name: String,
    /// Age, occupation and region.
    pub facts: Vec<String>,
    pub about: Option<String>,
    pub values: Vec<String>,
    /// Formality and the way of arguing.
    pub manner: Vec<String>,
    pub examples: Vec<String>,
}

/// A rating of the card at this index of a rater's deck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Mark {
    pub card: usize,
    #[serde(flatten)]
    pub rating: Rating,
}

/// An item, and which of its replies or people stands at each place of the card.
struct Dealt {
    item: usize,
    sides: Vec<usize>,
}

impl RatingStudy {
    pub fn deck(&self, rater: &Rater) -> Deck {
        let card = |Dealt { item: index, sides }: Dealt| {
            let (item, mut rating) =
                (&self.items[index], rater.ratings.get(&index).cloned().unwrap_or_default());
            let side = |place: usize, is_shuffled: bool| if is_shuffled { sides[place] } else { place };
            let place_of = |choice: u32| {
                sides.iter().position(|side| *side == choice as usize).map_or(choice, |place| place as u32)
            };
            rating.choices = (0..self.task.queries().len())
                .map(|query| rating.choices.get(query).copied().flatten().map(place_of))
                .collect();
            Card {
                people: (0..item.people.len())
                    .map(|place| {
                        Sketch::of(&self.people[item.people[side(place, self.task == RatingTask::LineUp)]])
                    })
                    .collect(),
                thread: item.thread.clone(),
                post: item.post.clone(),
                replies: (0..item.replies.len())
                    .map(|place| item.replies[side(place, self.task == RatingTask::Pair)].text.clone())
                    .collect(),
                rating,
            }
        };
        let cards = self.deal(&rater.name).into_iter().map(card).collect();
        Deck {
            study: self.key.clone(),
            rater: rater.name.clone(),
            task: self.task,
            queries: self.task.queries().to_vec(),
            cards,
        }
    }

    /// Each mark's item, with its choices in the study's order. The error says which mark does not fit the deck.
    pub fn unblinded(&self, rater: &str, marks: Vec<Mark>) -> Result<Vec<(usize, Rating)>, String> {
        let (deal, queries) = (self.deal(rater), self.task.queries());
        let unblind = |Mark { card, mut rating }: Mark| {
            let number = card.saturating_add(1);
            let Dealt { item, sides } = deal
                .get(card)
                .ok_or_else(|| format!("the study has {} items, so there is no item {number}", deal.len()))?;
            let is_offered = |(index, choice): (usize, &Option<u32>)| {
                queries.get(index).is_some_and(|query| {
                    choice.is_none_or(|choice| choice < query.options(self.items[*item].people.len()))
                })
            };
            if !rating.choices.iter().enumerate().all(is_offered) {
                return Err(format!("item {number} has an answer that was not offered"));
            }
            rating.choices.iter_mut().flatten().for_each(|choice| {
                *choice = sides.get(*choice as usize).map_or(*choice, |side| *side as u32)
            });
            Ok((*item, rating))
        };
        marks.into_iter().map(unblind).collect()
    }

    /// Answer files name cards by their place, so this must give the same in every later version.
    fn deal(&self, rater: &str) -> Vec<Dealt> {
        let seed = Seed::new(self.seed).of("deal").of(&rater.to_lowercase());
        let own_draw = |item: usize| seed.at(item as u64).unit();
        // A repeat comes about half a deck away from its twin.
        let draw = |item: usize| match self.items[item].purpose {
            Purpose::Repeat(twin) => (own_draw(twin) + 0.35 + 0.3 * own_draw(item)).fract(),
            _ => own_draw(item),
        };
        let mut order: Vec<_> = (0..self.items.len()).collect();
        order.sort_by(|a, b| draw(*a).total_cmp(&draw(*b)));
        let dealt = |item: usize| {
            let sides = match self.task {
                RatingTask::Pair => self.items[item].replies.len(),
                RatingTask::LineUp => self.items[item].people.len(),
                RatingTask::Score | RatingTask::Real => 0,
            };
            Dealt { item, sides: seed.of("sides").at(item as u64).shuffled(0..sides) }
        };
        order.into_iter().map(dealt).collect()
    }
}

impl Sketch {
    fn of(profile: &Profile) -> Self {
        let (identity, behavior) = (&profile.core_identity, &profile.behavior_traits);
        Self {
            name: identity.name.clone(),
            facts: [
                identity.age.map(|age| age.to_string()),
                identity.occupation.clone(),
                identity.region.clone(),
            ]
            .into_iter()
            .flatten()
            .collect(),
            about: identity.about.clone(),
            values: profile
                .values
                .iter()
                .take(SKETCHED_VALUES)
                .map(|value| value.text().to_owned())
                .collect(),
            manner: [&behavior.formality, &behavior.argument_style].into_iter().flatten().cloned().collect(),
            examples: profile
                .example_replies
                .iter()
                .take(SKETCHED_EXAMPLES)
                .map(|example| example.reply.clone())
                .collect(),
        }
    }
}
