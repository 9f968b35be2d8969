mod indexed;
mod keeping;
mod large;

use std::sync::Arc;

use kith_core::{
    agent::{TurnRecord, knowledge::KnowledgeBase, memory::LongTermMemory},
    base::ids::{MemoryId, PersonId, PostId, RunId, TurnId},
    persona::{memory::MemoryContent, stance::Stance},
    record::{
        fork::{Change, Difference, Fork},
        knowledge::{Document, KnowledgeSource},
        memory::MemoryFeatures,
        post::{Post, PostKind},
        run::{MemoryMode, Plan},
        templates::Templates,
        turn::Turn,
    },
    sim::Board,
};
use serde_json::json;

use super::*;

/// A name that would break a filter built from strings.
const PERSON: &str = "O'Brien\" OR 1=1 --林";

fn start(store: &Store, memory: MemoryMode) -> (RunId, Plan) {
    let people = [
        json!({"id": PERSON, "profile": {"core_identity": {"name": "O'Brien"}, "extra": 1}, "profile_version": "v"}),
    ];
    let (people, posts) = (serde_json::from_value(people.into()).unwrap(), vec![post(1)]);
    let plan =
        Plan { people, posts, rounds: 50, memory, templates: Templates::built_in(), ..Plan::default() };
    (store.create_run(&plan, "2026-01-01T00:00:00Z").unwrap(), plan)
}

fn post(id: u32) -> Post {
    Post::new(PostId(id), PostKind::Post, "p".into())
}

fn person() -> PersonId {
    PersonId::new(PERSON)
}

fn content(view: &str) -> MemoryContent {
    MemoryContent { topic: "p".into(), view: view.into(), stance: Some(Stance::Agree) }
}

/// At this angle from the query.
fn impression(angle: f32) -> MemoryFeatures {
    MemoryFeatures { sentiment: 0.5, importance: 0.25, embedding: vec![angle.cos(), angle.sin()] }
}

fn record(store: &Store, (run, plan): &(RunId, Plan), author: &str, view: &str, angle: f32) -> TurnRecord {
    let silence = Board::new(*run, plan).aside(&person(), &plan.posts[0]).unwrap().silence();
    let turn =
        Turn { id: TurnId(store.run(*run).unwrap().turns + 1), person: PersonId::new(author), ..silence };
    TurnRecord { turn, calls: Vec::new(), memory: Some((content(view), impression(angle))) }
}

fn remember(store: &Store, run: &(RunId, Plan), author: &str, view: &str, angle: f32) -> Turn {
    let record = record(store, run, author, view, angle);
    commit(store, &record, &run.1).unwrap();
    record.turn
}

/// The three nearest and the pinned, nearest first, each with its age.
async fn recall(store: &Arc<Store>, (run, _): &(RunId, Plan)) -> Vec<(String, u32)> {
    let mut found =
        RunMemory { store: store.clone(), run: *run }.nearest(&person(), &[1.0, 0.0], 3).await.unwrap();
    found.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
    found.into_iter().map(|candidate| (candidate.content.view, candidate.age)).collect()
}

async fn views(store: &Arc<Store>, run: &(RunId, Plan)) -> Vec<String> {
    recall(store, run).await.into_iter().map(|(view, _)| view).collect()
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

    let given = store.add_memories(&person(), &[content("given")]).unwrap()[0];
    store.rate_memory(given, &content("given"), &impression(0.0)).unwrap();
    assert_eq!(views(&store, &start(&store, MemoryMode::Independent)).await, ["given"]);
}

#[test]
fn a_turn_that_could_not_see_an_added_post_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder);
    let run = start(&store, MemoryMode::Carry);
    open(&folder).add_post(run.0, |_| Ok::<_, StoreError>((post(2), 51))).unwrap();
    assert!(matches!(
        commit(&store, &record(&store, &run, PERSON, "a", 0.0), &run.1),
        Err(StoreError::Steered(_))
    ));
    let now = store.plan(run.0).unwrap();
    assert_eq!(now, Plan { posts: vec![post(1), post(2)], rounds: 51, ..run.1 });
    assert_eq!(remember(&store, &(run.0, now), PERSON, "a", 0.0).id, TurnId(1));
}

#[tokio::test]
async fn later_runs_follow_what_the_user_edits_pins_and_deletes_and_earlier_ones_do_not() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder);
    let run = start(&store, MemoryMode::Carry);
    for (view, angle) in [("a", 0.1), ("b", 0.2), ("c", 0.3), ("d", 0.4), ("Far 有轨电车 100%", 1.5)] {
        remember(&store, &run, PERSON, view, angle);
    }
    assert_eq!(views(&store, &run).await, ["a", "b", "c"]);
    store.delete_memory(MemoryId(1)).unwrap();
    store.change_memory(MemoryId(5), &content("Far 有轨电车 100%"), true).unwrap();
    let second = start(&store, MemoryMode::Carry);
    assert_eq!(views(&store, &second).await, ["b", "c", "d", "Far 有轨电车 100%"]);

    store.change_memory(MemoryId(4), &content("new"), false).unwrap();
    let third = start(&store, MemoryMode::Carry);
    let [unrated] = &store.unrated_memories(&person(), third.0).unwrap()[..] else { panic!() };
    store.rate_memory(unrated.id, &content("d"), &impression(1.0)).unwrap();
    store.rate_memory(unrated.id, &content("new"), &impression(0.0)).unwrap();
    assert_eq!(views(&store, &third).await[..3], ["new", "b", "c"]);
    assert_eq!(views(&store, &second).await[..3], ["b", "c", "d"]);
    assert_eq!(views(&store, &run).await, ["a", "b", "c"]);

    let found = |words: &[&str]| {
        store
            .memories(&person(), None, words, 9)
            .unwrap()
            .iter()
            .map(|memory| memory.id.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [found(&[]), found(&["电车", "FAR"]), found(&["%"]), found(&["far", "new"])],
        [vec![5, 4, 3, 2], vec![5], vec![5], vec![]]
    );
    assert_eq!(store.add_memories(&person(), &[content("x"), content("x")]).unwrap(), [MemoryId(8); 2]);
}

#[tokio::test]
async fn a_fork_has_its_parents_past_less_what_it_forgets_and_touches_nobody_elses() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder);
    remember(&store, &start(&store, MemoryMode::Carry), PERSON, "carried", 0.1);
    let parent = start(&store, MemoryMode::Carry);
    let first = remember(&store, &parent, PERSON, "kept", 0.2);
    remember(&store, &parent, PERSON, "after the fork", 0.3);
    let forgetting = |memory| {
        let change = Change::Forget { person: person(), memory: MemoryId(memory) };
        let fork = Fork { parent: parent.0, kept: 1, difference: Difference::Change { change } };
        let plan = Plan { fork: Some(fork.clone()), ..parent.1.clone() };
        let runs = store.create_fork(&plan, &fork, |_| vec![plan.clone()], "now")?;
        Ok::<_, StoreError>([0, 1].map(|at| (runs[at], plan.clone())))
    };
    let [branch, control] = forgetting(1).unwrap();
    assert_eq!(store.turns(branch.0).unwrap(), [Turn { run: branch.0, ..first }]);
    remember(&store, &branch, PERSON, "the branch's own", 0.4);
    assert_eq!(views(&store, &branch).await, ["kept", "the branch's own"]);
    assert_eq!(views(&store, &control).await, ["carried", "kept"]);
    assert_eq!(views(&store, &forgetting(2).unwrap()[0]).await, ["carried"]);
    assert!(matches!(forgetting(3), Err(StoreError::NotRemembered(_))) && store.runs().unwrap().len() == 6);
    assert_eq!(store.memories(&person(), None, &[], 9).unwrap().len(), 3);
}

#[tokio::test]
async fn a_person_consults_only_the_shelves_that_are_open_to_them() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder);
    let sources = [("public", 0.5, vec![]), ("private", 0.0, vec![person()])].map(|(name, angle, people)| {
        let id = store.add_document(name, &[(Some(2), name.into())]).unwrap();
        let passages = store.unembedded_passages(id).unwrap();
        store.embed_passages(passages.into_iter().map(|(id, _)| (id, impression(angle).embedding))).unwrap();
        assert_eq!(
            (store.add_document(name, &[]).unwrap(), store.unembedded_passages(id).unwrap()),
            (id, vec![])
        );
        KnowledgeSource {
            folder: name.into(),
            query: None,
            people,
            documents: vec![Document { id, file: format!("{name}.pdf") }],
        }
    });
    let library = RunKnowledge { store, sources: &sources };
    for (reader, expected) in
        [(person(), &["private.pdf", "public.pdf"][..]), (PersonId::new("other"), &["public.pdf"])]
    {
        let found = library.consult(&reader, &[1.0, 0.0], 5).await.unwrap();
        assert_eq!(found.iter().map(|passage| &passage.file).collect::<Vec<_>>(), expected);
        assert_eq!(found[0].page, Some(2));
    }
}

fn commit(store: &Store, record: &TurnRecord, plan: &Plan) -> crate::Result<()> {
    store.commit_turns(record.turn.run, std::slice::from_ref(record), record.turn.id.0, plan)
}
