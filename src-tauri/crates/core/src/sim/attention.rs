//! Which of the things that a person has not seen catches their eye.

use std::{collections::HashMap, sync::Arc};

use super::{
    modes::Reply,
    state::{ForumState, OPEN_ROUNDS, Seat},
    turn_order::Slot,
};
use crate::{
    base::{
        ids::{PostId, TurnId},
        seed::Seed,
    },
    record::{
        post::{Post, PostKind},
        run::Participant,
        turn::{Cue, Turn},
    },
};

/// The user's words to this person come first, then news, then any other post outside a feed.
const USER_ADDRESSES_ME: f64 = 12.0;
const NEWS: f64 = 10.0;
const NEW_POST: f64 = 8.0;
/// The top of the feed competes with the replies to posts that were read already.
const TOP_OF_FEED: f64 = 1.8;
/// For the user's words to someone else.
const OVERHEARD: f64 = 1.5;
/// For an answer from the other side. Agreement needs no answer.
const ANSWERS_ME: f64 = 1.5;
const MENTIONS_ME: f64 = 2.5;
/// For a reply from the far side of the argument, to a person who is quick to criticise.
const OPPOSITION: f64 = 1.5;
/// For a reply from their own side, in a turn in which the person looks for company instead.
const COMPANY: f64 = 3.0;
/// How often the keenest liker does so.
const COMPANY_CHANCE: f64 = 0.5;
/// Lost for each round of age.
const STALENESS: f64 = 0.8;
/// Lost for each person who has picked the same in this round.
const CROWDING: f64 = 0.7;
/// Lost for going back to the person just answered, so that two do not hold the floor for ever.
const SAME_PARTNER: f64 = 0.9;
const CHANCE: f64 = 1.0;

/// A post, or a reply under it.
pub struct Item<'a> {
    pub post: &'a Post,
    pub reply: Option<Arc<Turn>>,
    pub user_reply: Option<&'a Post>,
    pub cue: Cue,
}

pub type Key = (PostId, Option<TurnId>);

struct Reader<'a, 'b> {
    forum: &'b ForumState<'a>,
    slot: Slot,
    seat: &'b Seat,
    person: &'a Participant,
    /// How many people have picked each item in this round.
    chosen: &'b HashMap<Key, u32>,
}

/// None only if the run has no post yet.
pub fn choose<'a>(forum: &ForumState<'a>, slot: Slot, chosen: &HashMap<Key, u32>) -> Option<Item<'a>> {
    let reader =
        Reader { forum, slot, seat: &forum.seats[slot.seat], person: &forum.plan.people[slot.seat], chosen };
    let best = reader.posts().chain(reader.replies()).min_by(|(_, a), (_, b)| b.total_cmp(a));
    best.map(|(item, _)| item).or_else(|| reader.with_nothing_new())
}

impl Item<'_> {
    pub fn key(&self) -> Key {
        (self.user_reply.unwrap_or(self.post).id, self.reply.as_ref().map(|turn| turn.id))
    }
}

impl<'a> Reader<'a, '_> {
    fn posts(&self) -> impl Iterator<Item = (Item<'a>, f64)> {
        let plan = self.forum.plan;
        let unseen = plan
            .posts
            .iter()
            .filter(|post| post.is_visible_in(self.slot.id) && !self.seat.met.contains(&post.id));
        let rank = |post: &Post| self.forum.feed.rank(post, self.slot.seat, self.age_of(post));
        let in_feed = unseen.clone().filter(|post| self.forum.mode.ranks_posts() && post.reply_to.is_none());
        let top = in_feed.min_by(|a, b| rank(b).total_cmp(&rank(a))).map(|post| post.id);
        unseen.filter_map(move |post| {
            let is_mentioned = || {
                post.kind == PostKind::User
                    && self.forum.names.mentioned(&post.text).contains(&self.person.id)
            };
            let (cue, appeal) = match &post.reply_to {
                Some(reply_to) if reply_to.person == self.person.id => (Cue::Answer, USER_ADDRESSES_ME),
                _ if is_mentioned() => (Cue::Mention, USER_ADDRESSES_ME),
                Some(_) if !self.forum.mode.shows_replies() => return None,
                Some(_) => (
                    Cue::Browsing,
                    OVERHEARD
                        + self.passing_appeal((post.id, None), TurnId(post.after + 1), self.age_of(post))?,
                ),
                None if post.kind == PostKind::News => (Cue::News, NEWS),
                None if !self.forum.mode.ranks_posts() => (Cue::Post, NEW_POST),
                None if top == Some(post.id) => (Cue::Feed, TOP_OF_FEED),
                None => return None,
            };
            let thread = post.reply_to.as_ref().and_then(|reply_to| plan.post(reply_to.post));
            Some((
                Item { post: thread.unwrap_or(post), reply: None, user_reply: thread.and(Some(post)), cue },
                appeal,
            ))
        })
    }

    fn replies(&self) -> impl Iterator<Item = (Item<'a>, f64)> {
        let (plan, me) = (self.forum.plan, &self.person.id);
        let partner = self.seat.turns.back().and_then(|turn| turn.to.as_ref());
        let tendencies = &self.person.profile.behavior_traits.tendencies;
        let draw = Seed::new(plan.seed).at(self.slot.id.0.into()).of("company").unit();
        let (for_ally, for_opponent) = match draw < COMPANY_CHANCE * tendencies.like.unwrap_or(0.5) {
            true => (COMPANY, 0.0),
            false => (0.0, OPPOSITION * (0.5 + 0.5 * tendencies.criticise.unwrap_or(0.5))),
        };
        let reached =
            self.seat.inbox.iter().chain(&self.forum.open).filter(|_| self.forum.mode.shows_replies());
        let unseen = reached.filter(move |turn| {
            turn.person != *me && self.seat.turns.iter().all(|own| own.parent != Some(turn.id))
        });
        unseen.filter_map(move |turn| {
            let view = self.seat.views.get(&turn.post);
            let opposed = view
                .zip(turn.reply_side)
                .is_some_and(|(view, side)| view.evidence.p_agree().lean() * side < 0.0);
            let (cue, call) = match view {
                _ if turn.to.as_ref() == Some(me) => (Cue::Answer, ANSWERS_ME * f64::from(opposed)),
                _ if turn.mentions.contains(me) => (Cue::Mention, MENTIONS_ME),
                Some(_) => (Cue::Browsing, 0.0),
                None => return None,
            };
            let passing = self.passing_appeal(
                (turn.post, Some(turn.id)),
                turn.id,
                self.slot.round.saturating_sub(turn.round),
            )?;
            let appeal = call + passing + if opposed { for_opponent } else { for_ally }
                - SAME_PARTNER * f64::from(partner == Some(&turn.person));
            let appeal = self.forum.mode.appeal(Reply { turn, is_opposed: opposed, appeal }, self.slot);
            Some((
                Item { post: plan.post(turn.post)?, reply: Some(turn.clone()), user_reply: None, cue },
                appeal,
            ))
        })
    }

    /// What age, the crowd and chance add. None for what is too old to answer.
    fn passing_appeal(&self, key: Key, came: TurnId, age: u32) -> Option<f64> {
        let crowd = self.chosen.get(&key).copied().unwrap_or(0);
        let chance = Seed::new(self.forum.plan.seed)
            .at(self.slot.id.0.into())
            .of("attention")
            .at(came.0.into())
            .unit();
        (age <= OPEN_ROUNDS)
            .then(|| CHANCE * chance - STALENESS * f64::from(age) - CROWDING * f64::from(crowd))
    }

    /// In rounds.
    fn age_of(&self, post: &Post) -> u32 {
        self.forum.arrivals.get(&post.id).map_or(0, |round| self.slot.round - round)
    }

    /// Someone who has not had their say, or who must act, goes back to the post that they last read.
    fn with_nothing_new(&self) -> Option<Item<'a>> {
        let plan = self.forum.plan;
        let post = self.seat.turns.back().and_then(|turn| plan.post(turn.post)).or(plan.posts.first())?;
        let has_replied = self.seat.views.get(&post.id).is_some_and(|view| view.has_replied);
        let returns = self.forum.mode.shows_replies() && (plan.action.is_some() || !has_replied);
        Some(Item {
            post,
            reply: None,
            user_reply: None,
            cue: if returns { Cue::Browsing } else { Cue::Nothing },
        })
    }
}
