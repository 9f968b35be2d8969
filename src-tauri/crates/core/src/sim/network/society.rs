//! Who visits in a round, and what each of them reads or writes.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    feeds::{self, Feed, Round},
    platform::{Entry, FRESH_ROUNDS, Platform},
    ties,
};
use crate::{
    agent::{Services, TurnError, value_alignment::as_sentence},
    base::{
        ids::{PostId, TurnId},
        seed::Seed,
    },
    prompt::Visit,
    record::{
        framing::Sides,
        network::{Network, Route, Ties, Via},
        post::{Post, PostKind},
        run::Participant,
        turn::{Action, Cue, Turn},
    },
    sim::{attention::Item, state::ForumState, turn_order::Slot},
};

/// The rate of visits of somebody whose profile gives none is from this to 1.
const LEAST_RATE: f64 = 0.3;
/// Of the visits in which somebody writes, this share start a post.
const POSTING: f64 = 0.5;
/// The chance of answering what is addressed to oneself, unless nobody is to speak.
const ANSWERING: f64 = 0.25;
/// Of new posts, this share is about a claim that the author has met, and the rest about one of their values.
const ON_KNOWN_CLAIM: f64 = 0.7;
/// Nobody posts about a claim on which they lean less than this.
const LEAST_LEAN: f64 = 0.2;
/// The share of visits in which recommendations compete with the follows. They always fill an empty feed.
const RECOMMENDING: f64 = 0.5;
/// How many of the newest posts that are in everybody's feed compete.
const FROM_OUTSIDE: usize = 16;

pub struct Society<'a> {
    settings: &'a Network,
    platform: Platform,
    feed: Box<dyn Feed>,
    /// The claims that people have raised from their own values, and those of removed posts. Each has the id of its first post.
    claims: HashMap<PostId, Post>,
    raised: HashMap<String, PostId>,
    replies: HashMap<TurnId, Arc<Turn>>,
    /// For the rest of the round.
    planned: Vec<(Slot, Purpose)>,
}

enum Purpose {
    Read { entry: Entry, replies: bool },
    Post { about: PostId },
}

impl<'a> Society<'a> {
    pub fn new(settings: &'a Network, forum: &ForumState) -> Self {
        let (claims, raised, replies, planned) = Default::default();
        Self {
            settings,
            platform: Platform::new(settings, forum),
            feed: feeds::of(settings.feed),
            claims,
            raised,
            replies,
            planned,
        }
    }

    pub fn end_round(&mut self, turns: &[Arc<Turn>], forum: &ForumState) {
        for turn in turns.iter().filter(|turn| turn.reply.is_some()) {
            self.replies.insert(turn.id, turn.clone());
            if turn.action == Action::Post && turn.about == Some(turn.post) {
                let claim = turn.claim.as_deref().unwrap_or(turn.view());
                self.raised.entry(claim.to_owned()).or_insert(turn.post);
                self.claims.insert(turn.post, claim_post(turn.post, claim));
            }
        }
        self.platform.next_round(turns, forum);
        // Of a post that has been taken down, only its claim lives on in what others write.
        for turn in turns {
            let subject = turn.subject();
            if let Some(claim) = &turn.claim
                && !self.is_shown(self.platform.entry(subject, Via::Follow))
            {
                self.claims.entry(subject).or_insert_with(|| claim_post(subject, claim));
            }
        }
    }

    pub async fn plan_visits(
        &mut self,
        mut slots: Vec<Slot>,
        forum: &ForumState<'_>,
        services: &Services<'_>,
    ) -> Result<(), TurnError> {
        let plan = forum.plan;
        slots.retain(|slot| {
            let rate = if plan.action.is_some() { 1.0 } else { rate_of(&plan.people[slot.seat]) };
            seed_of(*slot, forum).of("visits").unit() < rate && !self.is_banned(slot.seat)
        });
        let posts = self
            .platform
            .fresh()
            .filter(|published| self.is_shown(self.platform.entry(published.post.id, Via::Recommended)))
            .collect();
        self.feed
            .refresh(Round { platform: &self.platform, posts, visitors: &slots, plan, services })
            .await?;
        self.planned =
            slots.into_iter().filter_map(|slot| Some((slot, self.purpose(slot, forum)?))).collect();
        Ok(())
    }

    pub fn visits<'b>(&'b self, forum: &'b ForumState) -> impl Iterator<Item = (Slot, Item<'b>, Visit)> {
        self.planned.iter().filter_map(|(slot, purpose)| {
            let (item, visit) = match *purpose {
                Purpose::Read { entry, replies } => self.reading(*slot, entry, replies, forum)?,
                Purpose::Post { about } => (
                    Item { post: self.subject(about)?, reply: None, user_reply: None, cue: Cue::Own },
                    Visit {
                        post: PostId::started_in(slot.id),
                        is_argument: true,
                        author: None,
                        route: None,
                        writes: true,
                    },
                ),
            };
            Some((*slot, item, visit))
        })
    }

    /// Those that what the person writes must not repeat.
    pub fn latest_replies(&self, visit: &Visit) -> impl Iterator<Item = TurnId> {
        let thread = self.platform.posts.get(&visit.post).filter(|_| visit.writes);
        thread.into_iter().flat_map(|published| published.latest_replies.iter().copied())
    }

    pub fn change_ties(&self, turn: &mut Turn, forum: &ForumState) {
        if self.settings.ties == Ties::Changing && forum.plan.action.is_none() {
            let reader = forum.seat_of.get(&turn.person).copied();
            ties::change(turn, |other| {
                reader
                    .zip(forum.seat_of.get(other))
                    .is_some_and(|(reader, other)| self.platform.follows(reader, *other))
            });
        }
    }

    /// None for somebody who finds nothing new and has nothing to say.
    fn purpose(&mut self, slot: Slot, forum: &ForumState) -> Option<Purpose> {
        let (speaking, draw) = (self.settings.speaking, seed_of(slot, forum).of("writes").unit());
        let (first, forced) = (self.first_of_all(slot, forum), forum.plan.action);
        if first.is_none() && forced.is_none() && draw < POSTING * speaking {
            return self.claim_to_post_on(slot, forum).map(|about| Purpose::Post { about });
        }
        let entry = first.or_else(|| self.top_of_feed(slot, forum))?;
        let is_addressed = entry.via == Via::Direct
            && self
                .platform
                .posts
                .get(&entry.post)
                .is_some_and(|published| entry.reply.is_some() || published.post.corrects.is_none());
        let replies = match forced {
            Some(action) => action == Action::Reply,
            // The user is always answered.
            None if is_addressed && entry.from.is_none() => true,
            None if is_addressed && speaking > 0.0 => draw < speaking.max(ANSWERING),
            None => (POSTING * speaking..speaking).contains(&draw),
        };
        Some(Purpose::Read { entry, replies })
    }

    /// The user's words and corrections, then news, then the latest answer or mention.
    fn first_of_all(&self, slot: Slot, forum: &ForumState) -> Option<Entry> {
        let direct = self.platform.inboxes[slot.seat]
            .direct
            .iter()
            .copied()
            .filter(|entry| self.is_new(*entry, slot, forum));
        let is_news = |entry: &Entry| {
            self.platform
                .posts
                .get(&entry.post)
                .is_some_and(|published| published.post.kind == PostKind::News)
        };
        (direct.clone().find(|entry| entry.reply.is_none()))
            .or_else(|| self.outside_posts(slot, forum).find(is_news))
            .or_else(|| direct.rev().find(|entry| entry.round + FRESH_ROUNDS > slot.round))
    }

    fn top_of_feed(&self, slot: Slot, forum: &ForumState) -> Option<Entry> {
        let (seed, is_new) = (seed_of(slot, forum), |entry: &Entry| self.is_new(*entry, slot, forum));
        let followed = self.platform.inboxes[slot.seat].followed.iter().copied();
        let followed = followed.filter(|entry| entry.round + FRESH_ROUNDS > slot.round).filter(is_new);
        let mut entries: Vec<_> = followed.chain(self.outside_posts(slot, forum)).collect();
        if entries.is_empty() || seed.of("recommends").unit() < RECOMMENDING {
            let known: HashSet<_> = entries.iter().map(|entry| entry.post).collect();
            let recommended = self.feed.recommended(slot.seat).iter().filter(|post| !known.contains(post));
            entries
                .extend(recommended.map(|post| self.platform.entry(*post, Via::Recommended)).filter(is_new));
        }
        let chance = seed.of("order");
        let scored = entries.into_iter().filter_map(|entry| {
            let score =
                self.feed.score(self.platform.posts.get(&entry.post)?, slot, slot.round - entry.round);
            let message = entry.reply.or(entry.share).map_or(0, |turn| turn.0);
            Some((entry, score + chance.at(entry.post.0.into()).at(message.into()).unit()))
        });
        scored.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(entry, _)| entry)
    }

    /// Newest first.
    fn outside_posts(&self, slot: Slot, forum: &ForumState) -> impl Iterator<Item = Entry> {
        let all = self.platform.everywhere.iter().rev().map(|post| self.platform.entry(*post, Via::Everyone));
        all.filter(move |entry| self.is_new(*entry, slot, forum)).take(FROM_OUTSIDE)
    }

    fn is_new(&self, entry: Entry, slot: Slot, forum: &ForumState) -> bool {
        let is_own = || {
            self.platform.posts.get(&entry.post).is_some_and(|published| published.author == Some(slot.seat))
        };
        (entry.reply.is_some() || !(forum.seats[slot.seat].met.contains(&entry.post) || is_own()))
            && self.is_shown(entry)
    }

    fn is_shown(&self, entry: Entry) -> bool {
        let author = self.platform.posts.get(&entry.post).and_then(|published| published.author);
        !self.settings.removed_posts.contains(&entry.post)
            && entry.from.into_iter().chain(author).all(|seat| !self.is_banned(seat))
    }

    fn is_banned(&self, seat: usize) -> bool {
        self.settings.removed_people.contains(&(seat as u32))
    }

    fn reading<'b>(
        &'b self,
        slot: Slot,
        entry: Entry,
        replies: bool,
        forum: &ForumState,
    ) -> Option<(Item<'b>, Visit)> {
        let (people, message) = (&forum.plan.people, self.platform.posts.get(&entry.post)?);
        let answered = message.post.reply_to.as_ref();
        let thread = answered.map_or(Some(message), |answered| self.platform.posts.get(&answered.post))?;
        let subject = self.subject(thread.about.unwrap_or(thread.post.id))?;
        let reply = entry.reply.and_then(|reply| self.replies.get(&reply)).cloned();
        let me = &people[slot.seat].id;
        let cue = match &reply {
            Some(reply) if reply.to.as_ref() == Some(me) => Cue::Answer,
            Some(reply) if reply.mentions.contains(me) => Cue::Mention,
            Some(_) => Cue::Browsing,
            None if answered.is_some_and(|answered| answered.person == *me) => Cue::Answer,
            None if entry.via == Via::Direct && message.post.corrects.is_none() => Cue::Mention,
            None if message.post.kind == PostKind::News => Cue::News,
            None => Cue::Feed,
        };
        let user_reply =
            (reply.is_none() && (answered.is_some() || thread.about.is_some())).then_some(&message.post);
        let from = entry.from.map(|seat| people[seat].id.clone());
        let visit = Visit {
            post: thread.post.id,
            is_argument: thread.about.is_some(),
            author: message.post.by.clone().filter(|_| reply.is_none()),
            route: Some(Route { via: entry.via, from, share: entry.share, depth: entry.depth }),
            writes: replies,
        };
        Some((Item { post: subject, reply, user_reply, cue }, visit))
    }

    fn subject(&self, id: PostId) -> Option<&Post> {
        self.claims.get(&id).or(self.platform.posts.get(&id).map(|published| &published.post))
    }

    /// The claim that they last took a side on, or one of their values.
    fn claim_to_post_on(&mut self, slot: Slot, forum: &ForumState) -> Option<PostId> {
        let (seed, values) = (seed_of(slot, forum), &forum.plan.people[slot.seat].profile.values);
        let views = forum.seats[slot.seat].views.iter().filter(|(post, view)| {
            // A post about a claim quotes the post that made it.
            let may_be_quoted =
                self.claims.contains_key(*post) || self.is_shown(self.platform.entry(**post, Via::Follow));
            may_be_quoted && view.evidence.p_agree().lean().abs() >= LEAST_LEAN
        });
        let known = views.max_by_key(|(_, view)| view.turn).map(|(post, _)| *post);
        let value = values.get(seed.of("value").below(values.len()));
        let Some(value) = value.filter(|_| known.is_none() || seed.of("subject").unit() >= ON_KNOWN_CLAIM)
        else {
            return known;
        };
        let (claim, own) = (as_sentence(value.text().trim()), PostId::started_in(slot.id));
        let id = self.raised.get(&claim).copied().unwrap_or(own);
        self.claims.entry(id).or_insert_with(|| claim_post(id, &claim));
        Some(id)
    }
}

fn claim_post(id: PostId, claim: &str) -> Post {
    Post {
        sides: Some(Sides::Claim),
        claim: Some(claim.to_owned()),
        ..Post::new(id, PostKind::Post, claim.to_owned())
    }
}

/// It is the person's own, and so the same in every run.
fn rate_of(person: &Participant) -> f64 {
    let drawn = || LEAST_RATE + (1.0 - LEAST_RATE) * Seed::new(0).of("rate").of(&person.id.0).unit();
    person.profile.behavior_traits.tendencies.visit.unwrap_or_else(drawn)
}

fn seed_of(slot: Slot, forum: &ForumState) -> Seed {
    Seed::new(forum.plan.seed).at(slot.id.0.into())
}
