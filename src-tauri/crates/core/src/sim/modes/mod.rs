//! The forum's modes. Each is one type in one file, and this is the only place that asks which mode a run has.

mod broadcast;
mod debate;
mod feed;
mod network;
mod rules;
mod thread;

pub use rules::{ForumMode, Reply};

use crate::record::run::Mode;

pub fn of(mode: Mode) -> &'static dyn ForumMode {
    match mode {
        Mode::Broadcast => &broadcast::Broadcast,
        Mode::Thread => &thread::Thread,
        Mode::Feed => &feed::Feed,
        Mode::Debate => &debate::Debate,
        Mode::Network => &network::Network,
    }
}
