//! A run's replies as its people see them, and the conversation that leads up to each.

use std::{collections::HashMap, sync::Arc};

use super::state::{Place, Seat};
use crate::{
    base::ids::{PostId, TurnId},
    prompt::{Comment, Conversation, Exchange, Line},
    record::{post::Post, run::Plan, turn::Turn},
};

/// How many replies before the message a person has in view.
const PATH_LENGTH: usize = 6;

pub struct Comments<'a> {
    plan: &'a Plan,
    by_turn: HashMap<TurnId, Arc<Comment>>,
}

impl<'a> Comments<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, by_turn: HashMap::new() }
    }

    pub fn add(&mut self, turn: &Turn) {
        let Some(text) = turn.reply.clone() else { return };
        let (line, person) = (Line { author: Some(turn.author.clone()), text }, turn.person.clone());
        let comment =
            Comment { id: turn.id, person, line, parent: turn.parent, answers: turn.answered_post() };
        self.by_turn.insert(turn.id, Arc::new(comment));
    }

    pub fn get(&self, turn: TurnId) -> Option<Arc<Comment>> {
        self.by_turn.get(&turn).cloned()
    }

    /// `is_in_mind` tells which of the person's own turns they still remember.
    pub fn conversation(
        &self,
        seat: &Seat,
        post: PostId,
        message: Place,
        is_in_mind: impl Fn(&Turn) -> bool,
    ) -> Conversation {
        let mut path: Vec<_> = std::iter::successors(self.above(message), |place| self.above(*place))
            .take(PATH_LENGTH)
            .collect();
        path.reverse();
        let exchange = |turn: &Arc<Turn>| {
            let heard =
                self.line(Place::answered_by(turn)).or_else(|| self.plan.post(turn.post).map(line_of))?;
            Some(Exchange { heard, said: turn.reply.clone()? })
        };
        let is_elsewhere = |turn: &Turn| path.iter().all(|place| place.reply != Some(turn.id));
        let exchanges = seat.exchanges.iter().filter(|turn| is_in_mind(turn) && is_elsewhere(turn));
        let read = seat.views.get(&post).into_iter().flat_map(|view| &view.read);
        Conversation {
            exchanges: exchanges.filter_map(exchange).collect(),
            read: read.filter_map(|place| Some(self.line(*place)?.text)).collect(),
            path: path.iter().filter_map(|place| self.line(*place)).collect(),
        }
    }

    /// The message that this one answers.
    fn above(&self, place: Place) -> Option<Place> {
        match place.reply {
            Some(reply) => self
                .by_turn
                .get(&reply)
                .map(|comment| Place { reply: comment.parent, user_reply: comment.answers }),
            None => {
                let answered = self.plan.post(place.user_reply?)?.reply_to.as_ref()?;
                Some(Place { reply: Some(answered.turn), user_reply: None })
            }
        }
    }

    fn line(&self, place: Place) -> Option<Line> {
        match place.reply.or(place.user_reply.and_then(PostId::turn)) {
            Some(reply) => self.by_turn.get(&reply).map(|comment| comment.line.clone()),
            None => self.plan.post(place.user_reply?).map(line_of),
        }
    }
}

fn line_of(post: &Post) -> Line {
    Line { author: post.author.clone(), text: post.text.clone() }
}
