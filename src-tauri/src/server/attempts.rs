//! Limits how fast one address can try tokens.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
    net::IpAddr,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

/// So many wrong tokens are free. From then on, one new token is checked in each interval.
const FREE_GUESSES: u32 = 20;
const INTERVAL: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// Bounds the memory that guessing can take.
const REMEMBERED: usize = 100_000;

/// A token that an address has sent before is no new guess. So a tab with an old token, or a guesser behind the same
/// proxy, never slows those who are at work.
#[derive(Default)]
pub struct Attempts {
    hasher: RandomState,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    right: HashSet<u64>,
    wrong: HashSet<u64>,
    /// When each address will have paid for its guesses, at one interval each.
    paid: HashMap<IpAddr, Instant>,
}

impl Attempts {
    /// How long to wait before this token is checked. None if too many are waiting, and it is not to be checked.
    pub fn admit(&self, address: IpAddr, token: &str, now: Instant) -> Option<Duration> {
        let key = self.hasher.hash_one((address, token));
        let mut record = self.record.lock().unwrap_or_else(PoisonError::into_inner);
        if record.right.contains(&key) || record.wrong.contains(&key) {
            return Some(Duration::ZERO);
        }
        if record.wrong.len().max(record.paid.len()) >= REMEMBERED {
            record.wrong.clear();
            record.paid.clear();
        }
        let paid = record.paid.get(&address).map_or(now, |paid| now.max(*paid)) + INTERVAL;
        let wait = (paid - now).saturating_sub(INTERVAL * FREE_GUESSES);
        (wait <= LONGEST_WAIT).then(|| {
            record.paid.insert(address, paid);
            wait
        })
    }

    /// A right token costs nothing after all.
    pub fn settle(&self, address: IpAddr, token: &str, is_right: bool) {
        let key = self.hasher.hash_one((address, token));
        let mut record = self.record.lock().unwrap_or_else(PoisonError::into_inner);
        if !is_right {
            record.wrong.insert(key);
        } else if record.right.insert(key) {
            record.paid.entry(address).and_modify(|paid| *paid = paid.checked_sub(INTERVAL).unwrap_or(*paid));
        }
    }
}

#[test]
fn guesses_are_slowed_and_then_refused_while_known_tokens_and_other_addresses_are_not() {
    let (attempts, now) = (Attempts::default(), Instant::now());
    let [here, there] = [1, 2].map(|last| IpAddr::from([127, 0, 0, last]));
    let send = |token: &str| {
        let wait = attempts.admit(here, token, now)?;
        attempts.settle(here, token, token.starts_with("right"));
        Some(wait.as_secs())
    };
    assert!((0..100).all(|rater| send(&format!("right {rater}")) == Some(0)));
    let waits: Vec<_> = (0..32).map(|guess| send(&guess.to_string())).collect();
    assert_eq!(waits[..20], [Some(0); 20]);
    assert_eq!([waits[20], waits[29], waits[30], waits[31]], [Some(1), Some(10), None, None]);
    assert_eq!([send("right 7"), send("0")], [Some(0); 2]);
    assert_eq!(attempts.admit(there, "new", now), Some(Duration::ZERO));
    assert_eq!(attempts.admit(here, "new", now + INTERVAL * 30), Some(Duration::ZERO));
}
