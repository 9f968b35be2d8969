//! Carries the lab's events to its pages, at most once a frame.

use std::{collections::HashSet, thread, time::Duration};

use kith_lab::{Lab, api::Event};

const FRAME: Duration = Duration::from_millis(16);

pub fn carry(lab: &Lab, deliver: impl Fn(Vec<Event>) + Send + 'static) {
    let events = lab.tasks.subscribe();
    thread::spawn(move || {
        while let Ok(first) = events.recv() {
            deliver(coalesced([first].into_iter().chain(events.try_iter()).collect()));
            thread::sleep(FRAME);
        }
    });
}

/// Keeps only the last draft of each turn, and everything else in its order.
fn coalesced(mut events: Vec<Event>) -> Vec<Event> {
    let mut seen = HashSet::new();
    events.reverse();
    events.retain(
        |event| if let Event::Draft { draft } = event { seen.insert((draft.run, draft.id)) } else { true },
    );
    events.reverse();
    events
}
