//! What the platform knows: the posts, the follows, and what waits for each person. It follows from the turns.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::{
    agent::decision::stance_of,
    base::ids::{PostId, TurnId},
    persona::stance::Stance,
    record::{
        network::{Network, Via},
        post::{Post, PostKind},
        turn::{Action, Turn},
    },
    sim::{feed::points, state::ForumState, turn_order::TurnOrder},
};

/// For how many rounds a message stays in a feed, and a post can be recommended.
pub const FRESH_ROUNDS: u32 = 6;
/// The most messages that wait for one person. The oldest go first.
const WAITING: usize = 32;
/// How many of a thread's replies a new one must not repeat.
const LATEST_REPLIES: usize = 16;

pub struct Platform {
    /// The one that is being played.
    pub round: u32,
    pub posts: BTreeMap<PostId, Published>,
    /// Those that can be recommended, oldest first.
    fresh: VecDeque<PostId>,
    /// Those that are in everybody's feed, oldest first.
    pub everywhere: Vec<PostId>,
    pub inboxes: Vec<Inbox>,
    /// The seat that is followed, and then that of the follower.
    followers: BTreeSet<(usize, usize)>,
}

pub struct Published {
    pub post: Post,
    /// The post whose claim it argues about.
    pub about: Option<PostId>,
    pub author: Option<usize>,
    /// The first in which it could be read.
    pub round: u32,
    pub points: f64,
    /// Of those who agree with the run's first post, and of those who disagree.
    pub camps: [Reception; 2],
    pub latest_replies: VecDeque<TurnId>,
    corrections: Vec<PostId>,
}

#[derive(Clone, Copy, Default)]
pub struct Reception {
    pub readers: u32,
    /// With the shares.
    pub likes: u32,
}

#[derive(Clone, Default)]
pub struct Inbox {
    /// From those whom the person follows, oldest first.
    pub followed: VecDeque<Entry>,
    /// What answers or names them, and corrections.
    pub direct: VecDeque<Entry>,
}

/// A post, or a reply under it, on its way to somebody.
#[derive(Clone, Copy)]
pub struct Entry {
    pub post: PostId,
    pub reply: Option<TurnId>,
    pub via: Via,
    /// Who wrote or shared it.
    pub from: Option<usize>,
    pub share: Option<TurnId>,
    pub depth: u32,
    /// The first in which it could be read.
    pub round: u32,
}

impl Platform {
    /// At the start of the first round.
    pub fn new(network: &Network, forum: &ForumState) -> Self {
        let mut platform = Self {
            round: 0,
            posts: BTreeMap::new(),
            fresh: VecDeque::new(),
            everywhere: Vec::new(),
            inboxes: vec![Inbox::default(); forum.seats.len()],
            followers: network
                .follows
                .iter()
                .map(|[follower, followed]| (*followed as usize, *follower as usize))
                .collect(),
        };
        platform.next_round(&[], forum);
        platform
    }

    pub fn follows(&self, follower: usize, followed: usize) -> bool {
        self.followers.contains(&(followed, follower))
    }

    pub fn fresh(&self) -> impl Iterator<Item = &Published> {
        self.fresh.iter().filter_map(|post| self.posts.get(post))
    }

    /// Takes in the turns of the round that has ended, and publishes the user's posts that are due.
    pub fn next_round(&mut self, turns: &[std::sync::Arc<Turn>], forum: &ForumState) {
        self.round += 1;
        let order = TurnOrder::new(forum.seats.len());
        for turn in turns {
            let seat = order.slot(turn.id).seat;
            let edge = |other| Some((*forum.seat_of.get(other)?, seat));
            self.followers.extend(turn.follows.as_ref().and_then(edge));
            turn.unfollows.as_ref().and_then(edge).map(|edge| self.followers.remove(&edge));
        }
        turns.iter().for_each(|turn| self.take_in(turn, order.slot(turn.id).seat, forum));
        let round = self.round;
        let due = forum.plan.posts.iter().filter(|post| order.rounds_to_read([*post]) == round);
        due.for_each(|post| self.publish(post.clone(), forum));
        while self.fresh().next().is_some_and(|oldest| oldest.round + FRESH_ROUNDS <= round) {
            self.fresh.pop_front();
        }
    }

    fn take_in(&mut self, turn: &Turn, seat: usize, forum: &ForumState) {
        if let Some(post) = turn.started_post() {
            return self.publish(post, forum);
        }
        let (Some(route), Some(published)) = (&turn.route, self.posts.get_mut(&turn.post)) else { return };
        let (Inbox { followed, direct }, message) =
            (&mut self.inboxes[seat], (turn.answers.unwrap_or(turn.post), turn.parent));
        [followed, direct]
            .into_iter()
            .for_each(|entries| entries.retain(|entry| (entry.post, entry.reply) != message));
        published.points += points(turn);
        let own = Entry {
            post: turn.post,
            reply: None,
            via: Via::Follow,
            from: Some(seat),
            share: None,
            depth: route.depth,
            round: self.round,
        };

        let has_replied = turn.reply.as_ref().is_some_and(|reply| !reply.is_empty());
        published.latest_replies.extend(has_replied.then_some(turn.id));
        published.latest_replies.drain(..published.latest_replies.len().saturating_sub(LATEST_REPLIES));
        let author = published.author;
        if turn.parent.is_none() && turn.answers.is_none() {
            if let Some(camp) = camp_of(seat, forum) {
                published.camps[camp].readers += 1;
                published.camps[camp].likes += u32::from(matches!(turn.action, Action::Like | Action::Share));
            }
            published
                .corrections
                .clone()
                .into_iter()
                .for_each(|correction| self.tell(seat, self.entry(correction, Via::Direct)));
            if turn.action == Action::Share {
                let shared = Entry { via: Via::Share, share: Some(turn.id), depth: route.depth + 1, ..own };
                self.send(seat, shared, |follower| !forum.seats[follower].met.contains(&turn.post));
            }
        }
        if has_replied {
            // A reply reaches only those who know its post, so it carries no post to anybody new.
            let knows = |other: usize| {
                other != seat && (author == Some(other) || forum.seats[other].met.contains(&turn.post))
            };
            let reply = Entry { reply: Some(turn.id), depth: 1, ..own };
            let called =
                turn.to.iter().chain(&turn.mentions).filter_map(|person| forum.seat_of.get(person).copied());
            called
                .filter(|other| knows(*other))
                .for_each(|other| self.tell(other, Entry { via: Via::Direct, ..reply }));
            self.send(seat, reply, knows);
        }
    }

    fn publish(&mut self, post: Post, forum: &ForumState) {
        let (id, author) = (post.id, post.by.as_ref().and_then(|person| forum.seat_of.get(person)).copied());
        let subject_of = |other: PostId| Some(self.posts.get(&other)?.about.unwrap_or(other));
        let about = match id.turn() {
            Some(_) => post.about,
            None => post.about.or(post.corrects).and_then(subject_of),
        };
        let is_from_user = post.kind == PostKind::User && author.is_none();
        let named = if is_from_user { forum.names.mentioned(&post.text) } else { Vec::new() };
        let called = named.iter().chain(post.reply_to.as_ref().map(|answered| &answered.person));
        let mut told: Vec<_> = called.filter_map(|person| forum.seat_of.get(person)).copied().collect();
        if let Some(corrected) = post.corrects.and_then(|corrected| self.posts.get_mut(&corrected)) {
            corrected.corrections.push(id);
            told.extend(
                (0..forum.seats.len()).filter(|seat| forum.seats[*seat].met.contains(&corrected.post.id)),
            );
        }
        let (is_direct, is_news) =
            (post.reply_to.is_some() || post.corrects.is_some(), post.kind == PostKind::News);
        let (camps, latest_replies, corrections) = Default::default();
        self.posts.insert(
            id,
            Published {
                post,
                about,
                author,
                round: self.round,
                points: 0.0,
                camps,
                latest_replies,
                corrections,
            },
        );
        told.into_iter().for_each(|seat| self.tell(seat, self.entry(id, Via::Direct)));
        match author.filter(|_| !is_news) {
            Some(author) => {
                self.fresh.push_back(id);
                self.send(author, self.entry(id, Via::Follow), |_| true);
            }
            None if is_direct => {}
            None => self.everywhere.push(id),
        }
    }

    /// The post, straight from its author.
    pub fn entry(&self, post: PostId, via: Via) -> Entry {
        let (from, round) =
            self.posts.get(&post).map_or((None, self.round), |published| (published.author, published.round));
        Entry { post, reply: None, via, from, share: None, depth: 1, round }
    }

    fn send(&mut self, from: usize, entry: Entry, is_wanted_by: impl Fn(usize) -> bool) {
        let followers = self.followers.range((from, 0)..(from + 1, 0)).map(|(_, follower)| *follower);
        followers
            .filter(|follower| is_wanted_by(*follower))
            .for_each(|follower| push(&mut self.inboxes[follower].followed, entry));
    }

    fn tell(&mut self, seat: usize, entry: Entry) {
        push(&mut self.inboxes[seat].direct, entry);
    }
}

fn push(entries: &mut VecDeque<Entry>, entry: Entry) {
    entries.push_back(entry);
    entries.drain(..entries.len().saturating_sub(WAITING));
}

/// A real platform would have to infer this from what people do.
fn camp_of(seat: usize, forum: &ForumState) -> Option<usize> {
    let stance = stance_of(forum.seats[seat].views.get(&PostId(1))?.evidence.p_agree());
    [Stance::Agree, Stance::Disagree].iter().position(|side| *side == stance)
}
