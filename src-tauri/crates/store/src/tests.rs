use std::sync::Arc;

use kith_core::{
    agent::TurnRecord,
    ids::{PersonId, RunId, TurnId},
    memory::{LongTermMemory, NewMemory},
    run::{MemoryMode, Plan},
    turn::{Stance, Turn},
};
use serde_json::json;

use super::*;

/// A name that would break a filter built from strings.
const PERSON: &str = "O'Brien\" OR 1=1 --林";

fn start(store: &Store, memory: MemoryMode) -> (RunId, Plan) {
    let people = [
        json!({"id": PERSON, "profile": {"core_identity": {"name": "O'Brien"}, "extra": 1}, "profile_version": "v"}),
    ];
    let sampling = kith_core::model::Sampling::default();
    let plan = json!({"post": "p", "people": people, "rounds": 50, "action": null, "memory": memory, "model": "m", "sampling": sampling, "seed": 1});
    let plan = serde_json::from_value(plan).unwrap();
    (store.create_run(&plan, "2026-01-01T00:00:00Z").unwrap(), plan)
}

fn remember(store: &Store, (run, plan): &(RunId, Plan), person: &str, text: &str, angle: f32) -> Turn {
    let turn = json!({
        "run": run, "id": TurnId(store.run(*run).unwrap().turns + 1), "parent": null, "round": 1, "author": "A", "person": person,
        "action": "reply", "stance": "agree", "p_agree": 0.9, "p_agree_post": 0.9, "intent": null, "thought": "", "reply": text,
        "flags": [], "recalled": [], "mood_before": {}, "mood": {}, "mood_label": "calm", "profile_version": "v", "model": "m",
        "adapter": null, "seed": 1, "simulated": true,
    });
    let memory = NewMemory {
        text: text.into(),
        topic: "p".into(),
        stance: Stance::Agree,
        embedding: vec![angle.cos(), angle.sin()],
    };
    let record =
        TurnRecord { turn: serde_json::from_value(turn).unwrap(), calls: Vec::new(), memory: Some(memory) };
    store.commit_turn(&record, plan.memory).unwrap();
    record.turn
}

async fn recall(store: &Arc<Store>, (run, plan): &(RunId, Plan)) -> Vec<(String, u32)> {
    let memory = RunMemory::new(store.clone(), *run, plan.memory).unwrap();
    let found = memory.nearest(&PersonId(PERSON.into()), &[1.0, 0.0], 3).await.unwrap();
    found.into_iter().map(|candidate| (candidate.text, candidate.age)).collect()
}

fn open(folder: &tempfile::TempDir) -> Arc<Store> {
    Arc::new(Store::open(&folder.path().join("my lab #1 100% 实验?")).unwrap())
}

#[test]
fn a_run_reopens_whole_and_an_interruption_lasts_until_the_next_turn() {
    let folder = tempfile::tempdir().unwrap();
    let run = start(&open(&folder), MemoryMode::Carry);
    let turn = remember(&open(&folder), &run, PERSON, "a", 0.0);
    let store = open(&folder);
    assert_eq!((store.plan(run.0).unwrap(), store.turns(run.0).unwrap()), (run.1.clone(), vec![turn]));
    store.record_interruption(run.0, &Interruption::Paused("down".into())).unwrap();
    assert_eq!(store.runs().unwrap()[0].interruption, Some(Interruption::Paused("down".into())));
    remember(&store, &run, PERSON, "b", 0.0);
    assert_eq!(store.run(run.0).unwrap().interruption, None);
    assert!(matches!(store.turns(RunId(9)), Err(StoreError::NoRun(RunId(9)))));
}

#[test]
fn only_one_holder_works_on_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (open(&folder), open(&folder));
    let lock = first.lock_run(RunId(1)).unwrap();
    assert!(second.is_running(RunId(1)) && matches!(second.lock_run(RunId(1)), Err(StoreError::Busy(_))));
    drop(lock);
    assert!(!second.is_running(RunId(1)));
}

#[test]
fn a_newer_lab_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lab.sqlite");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(matches!(Store::open(folder.path()), Err(StoreError::Newer { found: 99, .. })));
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

#[tokio::test]
async fn a_run_recalls_its_own_memories_and_those_carried_before_it_began() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder);
    let (earlier, clean) = (start(&store, MemoryMode::Carry), start(&store, MemoryMode::Clean));
    remember(&store, &earlier, PERSON, "carried", 0.5);
    remember(&store, &earlier, "other", "somebody else's", 0.0);
    remember(&store, &clean, PERSON, "private", 0.0);
    let later = start(&store, MemoryMode::Carry);
    remember(&store, &earlier, PERSON, "too late", 0.0);
    remember(&store, &later, PERSON, "own", 1.0);
    assert_eq!(recall(&store, &later).await, [("carried".into(), 1), ("own".into(), 0)]);
    assert_eq!(recall(&store, &clean).await, [("private".into(), 0)]);
}

#[tokio::test]
async fn the_index_follows_other_writers_is_compacted_and_is_rebuilt_when_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let stores = [open(&folder), open(&folder)];
    let run = start(&stores[0], MemoryMode::Carry);
    for step in 0..36 {
        remember(&stores[0], &run, PERSON, &step.to_string(), 1.0 - step as f32 / 40.0);
        assert_eq!(recall(&stores[step % 2], &run).await[0], (step.to_string(), 0));
    }
    let expected = [("35".into(), 0), ("34".into(), 1), ("33".into(), 2)];
    let data = stores[0].folder.join("memory-index/memories.lance/data");
    assert!(data.read_dir().unwrap().count() < 8);
    data.read_dir().unwrap().for_each(|file| std::fs::write(file.unwrap().path(), "junk").unwrap());
    assert_eq!(recall(&open(&folder), &run).await, expected);
    std::fs::remove_dir_all(stores[0].folder.join("memory-index")).unwrap();
    assert_eq!(recall(&stores[1], &run).await, expected);
}
