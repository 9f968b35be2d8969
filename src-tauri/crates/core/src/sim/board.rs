//! A run under way: it takes in each turn, and sets the scenes for the next.

use std::{collections::HashMap, sync::Arc};

use super::{
    attention::{self, Item},
    comments::Comments,
    network::Society,
    state::{ForumState, Place},
    turn_order::{Slot, TurnOrder},
};
use crate::{
    agent::{Services, TurnError},
    base::ids::{PersonId, PostId, RunId},
    llm::{Embedder, ModelResult},
    prompt::{Comment, Scene, Visit},
    record::{
        evidence::Evidence,
        fork::Shift,
        framing::Framing,
        post::Post,
        run::{Order, Plan},
        turn::{Action, Cue, Turn},
    },
};

pub struct Board<'a> {
    run: RunId,
    forum: ForumState<'a>,
    comments: Comments<'a>,
    /// Of the posts that somebody has read.
    framings: HashMap<PostId, Arc<Framing>>,
    order: TurnOrder,
    next: Slot,
    /// This round's turns, where they reach the others only when it ends.
    held_back: Vec<Arc<Turn>>,
    society: Option<Society<'a>>,
}

impl<'a> Board<'a> {
    pub fn new(run: RunId, plan: &'a Plan) -> Self {
        let order = TurnOrder::new(plan.people.len());
        let (forum, comments) = (ForumState::new(plan), Comments::new(plan));
        let society = plan.network.as_ref().map(|network| Society::new(network, &forum));
        Self {
            run,
            forum,
            comments,
            framings: HashMap::new(),
            order,
            next: Slot::FIRST,
            held_back: Vec::new(),
            society,
        }
    }

    pub(super) fn plan(&self) -> &'a Plan {
        self.forum.plan
    }

    /// With the slots that have passed without a turn.
    pub fn turns_done(&self) -> u32 {
        self.next.id.0 - 1
    }

    /// Takes in the run's next turn.
    pub fn record(&mut self, turn: Turn) {
        if self.society.is_some() {
            self.pass(turn.id.0.saturating_sub(1));
        }
        let turn = Arc::new(turn);
        if let Some(seat) = self.forum.seats.get_mut(self.next.seat) {
            seat.take_in(&turn);
        }
        self.comments.add(&turn);
        let subject = turn.subject();
        let is_reworded = |shift: &Shift| shift.post == Some(subject) && turn.id.0 <= shift.after;
        if turn.cue != Cue::Nothing
            && !self.is_framed(subject)
            && !self.forum.plan.shifts.iter().any(is_reworded)
        {
            self.frame(subject, Framing { sides: turn.sides, claim: turn.claim.clone() });
        }
        self.held_back.push(turn);
        self.advance();
    }

    /// Lets the slots up to this number pass without a turn.
    pub fn pass(&mut self, last: u32) {
        while self.turns_done() < last {
            self.advance();
        }
    }

    fn advance(&mut self) {
        let slot = self.next;
        self.next = self.order.after(slot);
        let ends_round = self.next.round > slot.round;
        if let Some(society) = self.society.as_mut().filter(|_| ends_round) {
            society.end_round(&self.held_back, &self.forum);
        }
        if ends_round || self.forum.plan.order == Order::Sequential {
            self.held_back.drain(..).for_each(|turn| self.forum.deliver(turn));
        }
        if ends_round {
            self.forum.end_round(slot);
        }
    }

    pub(super) fn is_framed(&self, post: PostId) -> bool {
        self.framings.contains_key(&post)
    }

    pub(super) fn frame(&mut self, post: PostId, framing: Framing) {
        self.framings.insert(post, Arc::new(framing));
    }

    /// The person as they are now, faced with a post that is no part of the run.
    pub fn aside<'b>(&self, person: &PersonId, post: &'b Post) -> Option<Scene<'b>>
    where
        'a: 'b,
    {
        let item = Item { post, reply: None, user_reply: None, cue: Cue::Mention };
        let slot = Slot { seat: *self.forum.seat_of.get(person)?, ..self.next };
        Some(self.scene(slot, item, Arc::default()))
    }

    pub(super) async fn learn_interests(&mut self, embedder: &dyn Embedder) -> ModelResult<()> {
        let ForumState { plan, mode, feed, .. } = &mut self.forum;
        if mode.ranks_posts() && !mode.has_network() {
            feed.learn_interests(plan, embedder).await
        } else {
            Ok(())
        }
    }

    /// In a network, works out who visits in the rest of this round, and what their feeds show.
    pub(super) async fn refresh_feeds(&mut self, services: &Services<'_>) -> Result<(), TurnError> {
        let Some(society) = &mut self.society else { return Ok(()) };
        society.plan_visits(self.order.rest_of_round(self.next).collect(), &self.forum, services).await
    }

    /// The number of the last slot that [`Self::next_scenes`] covers.
    pub(super) fn next_end(&self) -> u32 {
        match self.forum.plan.order {
            Order::Simultaneous => self.order.turns_before(self.next.round + 1),
            Order::Sequential => self.next.id.0,
        }
    }

    pub(super) fn change_ties(&self, turn: &mut Turn) {
        self.society.iter().for_each(|society| society.change_ties(turn, &self.forum));
    }

    /// The turns that can be played now: the next, or all that the round still lacks.
    pub(crate) fn next_scenes(&self) -> Vec<Scene<'_>> {
        if let Some(society) = &self.society {
            let scene = |(slot, item, visit): (_, _, Visit)| {
                let nearby =
                    society.latest_replies(&visit).filter_map(|turn| self.comments.get(turn)).collect();
                Scene { visit: Some(visit), ..self.scene(slot, item, nearby) }
            };
            return society.visits(&self.forum).map(scene).collect();
        }
        let open = self.forum.open.iter().filter(|_| self.forum.mode.shows_replies());
        let nearby: Arc<[_]> = open.filter_map(|turn| self.comments.get(turn.id)).collect();
        let mut chosen = HashMap::new();
        for turn in &self.held_back {
            *chosen.entry((turn.answers.unwrap_or(turn.post), turn.parent)).or_default() += 1;
        }
        let slots = self.order.rest_of_round(self.next);
        let scenes = slots
            .take_while(|slot| slot.id.0 <= self.next_end() && !self.forum.seats.is_empty())
            .map(|slot| {
                let item = attention::choose(&self.forum, slot, &chosen)?;
                *chosen.entry(item.key()).or_default() += 1;
                Some(self.scene(slot, item, nearby.clone()))
            });
        scenes.map_while(|scene| scene).collect()
    }

    fn scene<'b>(&self, slot: Slot, item: Item<'b>, nearby: Arc<[Arc<Comment>]>) -> Scene<'b>
    where
        'a: 'b,
    {
        let (plan, id) = (self.forum.plan, slot.id);
        let (seat, person) = (&self.forum.seats[slot.seat], &plan.people[slot.seat]);
        let shifts_since = |turn: u32| {
            let applies = move |shift: &&Shift| {
                (turn..id.0).contains(&shift.after)
                    && shift.person.as_ref().is_none_or(|own| *own == person.id)
            };
            plan.shifts.iter().filter(applies)
        };
        let (last, view) = (seat.turns.back(), seat.views.get(&item.post.id));
        let given_mood =
            shifts_since(last.map_or(0, |turn| turn.id.0)).filter_map(|shift| shift.mood).next_back();
        let is_in_mind = |turn: &Turn| {
            turn.action != Action::Ignore && shifts_since(0).all(|shift| shift.forgotten != Some(turn.id))
        };
        let message = Place {
            reply: item.reply.as_ref().map(|turn| turn.id),
            user_reply: item.user_reply.map(|post| post.id),
        };
        let mut conversation = self.comments.conversation(seat, item.post.id, message, is_in_mind);
        let mut evidence = view.map(|view| view.evidence);
        // What moved the person on the old wording says nothing of the new.
        if view.is_some_and(|view| shifts_since(view.turn.0).any(|shift| shift.post == Some(item.post.id))) {
            evidence = evidence.map(|evidence| Evidence { peers: 0.0, ..evidence });
            conversation.read.clear();
        }
        // Whoever is answered, or else the next to speak.
        let opponent = || {
            let answered = item.reply.as_ref().and_then(|turn| plan.person(&turn.person));
            answered.or(plan.people.get(self.order.after(slot).seat))
        };
        Scene {
            run: self.run,
            id,
            round: slot.round,
            plan,
            opponent: self.forum.mode.has_referee().then(opponent).flatten(),
            person,
            post: item.post,
            framing: self.framings.get(&item.post.id).cloned().unwrap_or_default(),
            target: message.reply.and_then(|reply| self.comments.get(reply)),
            user_reply: item.user_reply,
            cue: item.cue,
            mood: given_mood.or(last.map(|turn| turn.mood)).unwrap_or_else(|| person.profile.starting_mood()),
            trust: last.map(|turn| turn.trust.clone()).unwrap_or_default(),
            applause: seat.applause,
            view: evidence,
            reconsiders: view.is_some_and(|view| {
                shifts_since(view.turn.0).any(|shift| shift.post.is_none_or(|post| post == item.post.id))
            }),
            conversation,
            recent: seat.turns.iter().filter(|turn| is_in_mind(turn)).cloned().collect(),
            nearby,
            names: self.forum.names.clone(),
            visit: None,
        }
    }
}
