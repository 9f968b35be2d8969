//! The feeds. Each is one type in one file.

mod bridging;
mod chronological;
mod interest;
mod popular;
mod ranking;

pub use ranking::{Feed, Round};

use crate::record::network::FeedKind;

pub fn of(kind: FeedKind) -> Box<dyn Feed> {
    match kind {
        FeedKind::Chronological => Box::new(chronological::Chronological),
        FeedKind::Popular => Box::<popular::Popular>::default(),
        FeedKind::Interest => Box::<interest::Interest>::default(),
        FeedKind::Bridging => Box::<bridging::Bridging>::default(),
    }
}
