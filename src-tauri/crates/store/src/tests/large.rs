//! The benchmark of recall, on a lab that `scripts/benchmark_large_lab.py` has filled.

use std::time::Instant;

use kith_core::seed::Seed;

use super::*;

const DIMENSIONS: u64 = 384;

/// In milliseconds, the median and the 95th percentile.
async fn timed<Work: Future>(count: usize, work: impl Fn(usize, Vec<f32>) -> Work) -> [f64; 2] {
    let mut times = Vec::new();
    for number in 0..count {
        let query =
            (0..DIMENSIONS).map(|place| Seed::new(number as u32).at(place).unit() as f32 - 0.5).collect();
        let started = Instant::now();
        work(number, query).await;
        times.push(started.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    [times[count / 2], times[count * 95 / 100]]
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "a benchmark; KITH_LARGE_LAB names the lab"]
async fn recall_in_a_large_lab() {
    let store = Arc::new(Store::open(std::env::var("KITH_LARGE_LAB").unwrap().as_ref()).unwrap());
    store.refresh_index().await.unwrap();
    let run = store.runs().unwrap()[0].id;
    let people: Vec<_> = (store.connection().prepare("SELECT DISTINCT person FROM memories").unwrap())
        .query_map([], |row| row.get(0).map(PersonId))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    let (memory, store, people) = (&RunMemory { store: store.clone(), run }, &store, &people);
    let person = |number: usize| &people[Seed::new(1).at(number as u64).below(people.len())];
    let recall = timed(400, async |number, query| {
        assert!(memory.nearest(person(number), &query, 24).await.unwrap().len() >= 24);
    });
    println!("recall, in ms: {:.1?}", recall.await);
    let through_index = timed(40, async |number, query| {
        let scope = store.scope(person(number), run).unwrap();
        assert_eq!(store.search(index::Among::Memories(&scope), &query, 24).await.unwrap().len(), 24);
    });
    println!("the search alone through LanceDB, in ms: {:.1?}", through_index.await);
}
