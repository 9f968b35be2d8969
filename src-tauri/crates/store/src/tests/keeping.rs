//! Migrations, backups, and what a lab does when it cannot be written.

use std::{fs, io::Write};

use super::*;
use crate::{
    layout::FILE,
    migrations::{MIGRATIONS, Migration},
};

fn lab_with_a_turn(folder: &tempfile::TempDir) -> (Arc<Store>, (RunId, Plan), Turn) {
    let store = open(folder);
    let run = start(&store, MemoryMode::Carry);
    let turn = remember(&store, &run, PERSON, "a", 0.0);
    fs::create_dir(store.folder.join("people")).unwrap();
    fs::write(store.folder.join("people/林.json"), "{}").unwrap();
    (store, run, turn)
}

#[test]
fn a_newer_lab_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILE);
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(matches!(Store::open(folder.path()), Err(StoreError::Newer { found: 99, .. })));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_migration_is_backed_up_first_and_one_that_fails_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (store, (run, _), turn) = lab_with_a_turn(&folder);
    let empty: Migration =
        |connection| Ok(connection.execute_batch("DELETE FROM memories; DELETE FROM turns")?);
    let next = |last: Migration| [MIGRATIONS, &[empty, last]].concat();
    assert!(
        database::open(&store.folder, &next(|connection| Ok(connection.execute_batch("no SQL")?))).is_err()
    );
    assert_eq!(open(&folder).turns(run).unwrap().len(), 1);

    database::open(&store.folder, &next(|_| Ok(()))).unwrap();
    assert!(store.turns(run).unwrap().is_empty());
    let restored = folder.path().join("restored");
    restore(&store.folder.join(format!("backups/format-{}.zip", MIGRATIONS.len())), &restored).unwrap();
    assert_eq!(Store::open(&restored).unwrap().turns(run).unwrap(), [turn]);
    assert!(restored.join("people/林.json").exists());
}

#[test]
fn a_full_disk_refuses_the_turn_and_keeps_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let (store, run, turn) = lab_with_a_turn(&folder);
    store.connection().pragma_update(None, "max_page_count", 1).unwrap();
    let long = record(&store, &run, PERSON, &"b".repeat(100_000), 0.0);
    assert!(matches!(commit(&store, &long, &run.1), Err(StoreError::Full)));
    assert_eq!(store.turns(run.0).unwrap(), [turn]);
    commit(&open(&folder), &long, &run.1).unwrap();
}

#[test]
fn a_backup_that_is_stopped_or_aimed_at_the_lab_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let ((store, ..), path) = (lab_with_a_turn(&folder), folder.path().join("backup.zip"));
    fs::write(&path, "older").unwrap();
    assert!(matches!(store.back_up(&path, &|_, _| false), Err(StoreError::Stopped)));
    assert_eq!((fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"older".into(), 2));
    for name in [FILE, "lab.sqlite-wal", "people/../people/林.json"] {
        let error = store.back_up(&store.folder.join(name), &|_, _| true).unwrap_err().to_string();
        assert!(error.contains("a part of the lab itself"), "{error}");
    }
}

#[test]
fn only_a_sound_backup_is_restored_and_only_into_an_empty_folder() {
    let folder = tempfile::tempdir().unwrap();
    let ((store, ..), path) = (lab_with_a_turn(&folder), folder.path().join("backup.zip"));
    store.back_up(&path, &|_, _| true).unwrap();
    assert!(restore(&path, &store.folder).unwrap_err().to_string().contains("is not empty"));

    let (whole, target) = (fs::read(&path).unwrap(), folder.path().join("target"));
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 0xFF;
    for bytes in [&whole[..whole.len() / 2], &flipped, b""] {
        fs::write(&path, bytes).unwrap();
        assert!(matches!(restore(&path, &target), Err(StoreError::Restore { .. })));
        assert_eq!(target.read_dir().into_iter().flatten().count(), 0);
    }

    let mut zip = zip::ZipWriter::new_append(std::io::Cursor::new(whole)).unwrap();
    for name in ["../outside", "people/../../outside", "locks/r1"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"x").unwrap();
    }
    fs::write(&path, zip.finish().unwrap().into_inner()).unwrap();
    restore(&path, &target).unwrap();
    assert_eq!((target.read_dir().unwrap().count(), folder.path().join("outside").exists()), (3, false));
    assert!(!target.join("locks/r1").exists());
}

#[test]
fn a_backup_leaves_out_a_trainings_lock_and_not_an_adapter_of_that_name() {
    let folder = tempfile::tempdir().unwrap();
    let (store, files) = (open(&folder), ["adapters/lock/weights", "adapters/lock/training/lock"]);
    fs::create_dir_all(store.folder.join("adapters/lock/training")).unwrap();
    files.iter().for_each(|file| fs::write(store.folder.join(file), "").unwrap());
    let [backup, restored] = ["backup.zip", "restored"].map(|name| folder.path().join(name));
    store.back_up(&backup, &|_, _| true).unwrap();
    restore(&backup, &restored).unwrap();
    assert_eq!(files.map(|file| restored.join(file).exists()), [true, false]);
}

#[test]
fn erasing_spares_the_prompts_of_somebody_who_shares_a_value() {
    let folder = tempfile::tempdir().unwrap();
    let (store, shared, own) =
        (open(&folder), "Cars \"must\" leave the city centre", "My van is called Doris, always");
    let people = [(PERSON, vec![shared, own]), ("other", vec![shared])].map(|(id, values)| {
        json!({"id": id, "profile": {"core_identity": {"name": id}, "values": values}, "profile_version": id})
    });
    let people = serde_json::from_value(json!(people)).unwrap();
    let plan = Plan { people, posts: vec![post(1)], rounds: 9, ..Plan::default() };
    let run = (store.create_run(&plan, "now").unwrap(), plan);
    for quoted in [shared, own] {
        let calls =
            serde_json::from_value(json!([{"step": "speak", "messages": [], "output": quoted}])).unwrap();
        commit(&store, &TurnRecord { calls, ..record(&store, &run, "other", "a", 0.0) }, &run.1).unwrap();
    }
    let target = ErasureTarget {
        id: person(),
        profiles: store.profiles_of(&person()).unwrap(),
        authors: vec![],
        accounts: vec![],
    };
    store.erase(&store.traces(&[target], &[]).unwrap()).unwrap();
    assert_eq!([1, 2].map(|turn| store.calls(run.0, TurnId(turn)).unwrap().len()), [1, 0]);
}

#[test]
fn a_lab_of_format_1_gets_composed_ids_and_keeps_apart_two_who_have_met() {
    let folder = tempfile::tempdir().unwrap();
    let old = database::open(folder.path(), &MIGRATIONS[..1]).unwrap();
    let plan = json!(Plan { posts: vec![post(1)], ..Plan::default() });
    old.execute_batch(&format!(
        "INSERT INTO profiles VALUES ('v', '{{}}'); INSERT INTO runs VALUES (1, 'now', '{plan}', 0, '{{}}');
        INSERT INTO participants VALUES (1, 0, 'Zoe\u{308}', '', 'v'), (1, 1, 'Zoë', '', 'v'), (1, 2, 'Jose\u{301}', '', 'v');
        INSERT INTO memories (person, carried, pinned, topic, view) VALUES ('Jose\u{301}', 1, 0, '', 'a'), ('José', 1, 0, '', 'b')"
    ))
    .unwrap();
    let store = Store::open(folder.path()).unwrap();
    assert!(store.run(RunId(1)).unwrap().people.iter().map(|(id, _)| &id.0).eq(["Zoë-2", "Zoë", "José"]));
    assert_eq!(store.person_spelt("Zoe\u{308}").unwrap(), Some(PersonId::new("Zoë-2")));
    assert_eq!(store.memories(&PersonId::new("José"), None, &[], 9).unwrap().len(), 2);
}

#[test]
fn a_damaged_entry_of_the_cache_counts_as_absent() {
    let folder = tempfile::tempdir().unwrap();
    let (store, keys) = (open(&folder), ["a", "b"].map(String::from));
    store.keep_outputs(keys.iter().zip(&[vec![1.0], vec![2.0]])).unwrap();
    store.connection().execute("UPDATE cache SET value = x'0000807f' WHERE key = 'a'", []).unwrap();
    assert_eq!(store.outputs(&keys).unwrap(), [None, Some(vec![2.0])]);
}
