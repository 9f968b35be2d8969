//! Whose turn comes when. Everyone has one slot in each round, in the order of their seats. In a network most slots pass
//! without a turn.

use crate::{base::ids::TurnId, record::post::Post};

/// A turn's place in its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub id: TurnId,
    /// From 1.
    pub round: u32,
    /// Its author's index among the run's people.
    pub seat: usize,
}

#[derive(Clone, Copy)]
pub struct TurnOrder {
    seats: u32,
}

impl Slot {
    pub const FIRST: Self = Self { id: TurnId(1), round: 1, seat: 0 };
}

impl TurnOrder {
    pub fn new(people: usize) -> Self {
        Self { seats: (people as u32).max(1) }
    }

    pub fn after(self, Slot { id, round, seat }: Slot) -> Slot {
        let (round, seat) = if seat + 1 < self.seats as usize { (round, seat + 1) } else { (round + 1, 0) };
        Slot { id: TurnId(id.0 + 1), round, seat }
    }

    pub fn slot(self, id: TurnId) -> Slot {
        let before = id.0.saturating_sub(1);
        Slot { id, round: before / self.seats + 1, seat: (before % self.seats) as usize }
    }

    /// From this one to the end of its round.
    pub fn rest_of_round(self, first: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(first), move |slot| {
            Some(self.after(*slot)).filter(|next| next.round == first.round)
        })
    }

    pub fn turns_before(self, round: u32) -> u32 {
        round.saturating_sub(1).saturating_mul(self.seats)
    }

    /// How many rounds it takes until everyone has had a turn for each of the posts.
    pub fn rounds_to_read<'a>(self, posts: impl IntoIterator<Item = &'a Post>) -> u32 {
        let mut starts: Vec<_> = posts.into_iter().map(|post| post.after.div_ceil(self.seats)).collect();
        starts.sort_unstable();
        starts.into_iter().fold(0, |rounds, start| rounds.max(start).saturating_add(1))
    }
}
