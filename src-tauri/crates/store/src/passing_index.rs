//! A LanceDB table in memory that serves one batch of searches, such as those of a round's feeds among its posts.

use futures::{FutureExt, TryFutureExt, future::BoxFuture};
use kith_core::agent::memory::{MemoryError, VectorSearch};
use lancedb::{
    DistanceType,
    query::{QueryBase, Select},
};

use crate::{
    Result,
    index::{Entry, connect, ids, record_batch},
};

pub struct PassingIndex;

impl VectorSearch for PassingIndex {
    fn nearest_among<'a>(
        &'a self,
        vectors: &'a [&'a [f32]],
        queries: &'a [Vec<f32>],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Vec<usize>>, MemoryError>> {
        search(vectors, queries, limit)
            .map_err(|error| MemoryError(format!("the feed's search failed: {error}")))
            .boxed()
    }
}

async fn search(
    vectors: &[&[f32]],
    queries: &[Vec<f32>],
    limit: usize,
) -> Result<Vec<Vec<usize>>, lancedb::Error> {
    if vectors.len() <= limit {
        return Ok(vec![(0..vectors.len()).collect(); queries.len()]);
    }
    let entries: Vec<_> = (0..)
        .zip(vectors)
        .map(|(id, vector)| Entry { id, vector: vector.to_vec(), ..Entry::default() })
        .collect();
    let table =
        connect("memory://").await?.create_table("passing", record_batch(&entries)?).execute().await?;
    let mut found = Vec::new();
    for query in queries {
        let search = table.query().nearest_to(query.as_slice())?.distance_type(DistanceType::Dot);
        let nearest = ids(search.select(Select::columns(&["id", "_distance"])).limit(limit)).await?;
        found.push(nearest.into_iter().map(|id| id as usize).collect());
    }
    Ok(found)
}

#[tokio::test]
async fn each_batch_searches_its_own_vectors() {
    let (east, north, west): (&[f32], &[f32], &[f32]) = (&[1.0, 0.0], &[0.0, 1.0], &[-1.0, 0.0]);
    let queries = [vec![0.8, 0.6], vec![-0.6, 0.8]];
    assert_eq!(search(&[east, north, west], &queries, 2).await.unwrap(), [[0, 1], [1, 2]]);
    assert_eq!(search(&[west, east, east, east], &queries, 1).await.unwrap(), [[1], [0]]);
}
