//! One LanceDB table of vectors, of memories or of passages. It holds no text, and nothing that SQLite lacks.

use std::{path::PathBuf, sync::Arc, time::Duration};

use arrow_array::{
    ArrayRef, BooleanArray, FixedSizeListArray, Float32Array, Int64Array, RecordBatch, StringArray,
    cast::AsArray,
    types::{Float32Type, Int64Type},
};
use arrow_schema::{ArrowError, DataType, Field};
use futures::TryStreamExt;
use lancedb::{
    DistanceType, Session, Table,
    expr::{DfExpr, col, lit},
    query::{ExecutableQuery, QueryBase, Select},
    table::{CompactionOptions, OptimizeAction},
};

use crate::{scope::Scope, shard::Shard};

type Result<T, E = lancedb::Error> = std::result::Result<T, E>;

const CACHE_BYTES: usize = 1 << 20;
/// Each append adds a file, which every search must open, so they are merged after this many versions.
const COMPACT_EVERY: u64 = 6;
/// A file with this many rows is never written again, so merging costs no more in a large lab than in a small one.
const FULL_FILE_ROWS: usize = 4096;

/// A memory has no document and a passage has nothing else. What is absent is zero or empty.
#[derive(Default)]
pub struct Entry {
    pub id: i64,
    pub memory: i64,
    pub person: String,
    pub run: i64,
    pub carried: bool,
    pub document: i64,
    pub vector: Vec<f32>,
}

/// Which vectors a search may find.
pub enum Among<'a> {
    Memories(&'a Scope<'a>),
    Documents(&'a [u32]),
}

impl Among<'_> {
    pub fn shard(&self) -> Shard {
        match self {
            Self::Memories(scope) => Shard::of(scope.person),
            Self::Documents(_) => Shard::Passages,
        }
    }
}

pub struct Index {
    folder: PathBuf,
    pub shard: Shard,
    table: Option<Table>,
    /// The table's version when `newest` was last right.
    version: u64,
    newest: Option<(i64, Vec<f32>)>,
}

impl Index {
    pub fn new(folder: PathBuf, shard: Shard) -> Self {
        Self { folder, shard, table: None, version: 0, newest: None }
    }

    /// The table's newest vector and its id, allowing for other processes' writes.
    pub async fn newest(&mut self) -> Result<Option<&(i64, Vec<f32>)>> {
        if self.table.is_none() && self.path().exists() {
            self.table = Some(self.connect().await?.open_table(self.shard.to_string()).execute().await?);
        }
        let Some(table) = &self.table else { return Ok(None) };
        let version = table.version().await?;
        if version != self.version {
            self.newest = match ids(table.query().select(Select::columns(&["id"]))).await?.into_iter().max() {
                Some(id) => Some((id, vector(table, id).await?)),
                None => None,
            };
            self.version = version;
        }
        Ok(self.newest.as_ref())
    }

    /// The entries must be newer than all in the index, and in order.
    pub async fn append(&mut self, entries: &[Entry]) -> Result<()> {
        let batch = record_batch(entries)?;
        let table = match self.table.take() {
            Some(table) => table.add(batch).execute().await.map(|_| table)?,
            None => self.connect().await?.create_table(self.shard.to_string(), batch).execute().await?,
        };
        if table.version().await?.is_multiple_of(COMPACT_EVERY) {
            let options =
                CompactionOptions { target_rows_per_fragment: FULL_FILE_ROWS, ..Default::default() };
            table.optimize(OptimizeAction::Compact { options, remap_options: None }).await?;
            // The caller holds the index's lock, so nobody is reading an old version.
            let older_than = Some(Default::default());
            table
                .optimize(OptimizeAction::Prune {
                    older_than,
                    delete_unverified: Some(true),
                    error_if_tagged_old_versions: None,
                })
                .await?;
        }
        self.version = table.version().await?;
        self.newest = entries.last().map(|entry| (entry.id, entry.vector.clone())).or(self.newest.take());
        self.table = Some(table);
        Ok(())
    }

    pub async fn nearest(&self, among: &Among<'_>, query: &[f32], limit: usize) -> Result<Vec<i64>> {
        let Some(table) = &self.table else { return Ok(Vec::new()) };
        let filter = match among {
            Among::Memories(scope) => {
                let carried = col("carried").eq(lit(true)).and(col("memory").lt_eq(lit(scope.horizon)));
                let carried =
                    if scope.recalls_runs { carried } else { carried.and(col("run").eq(lit(0_i64))) };
                let own = col("run").eq(lit(i64::from(scope.run.0)));
                col("person").eq(lit(scope.person.0.as_str())).and(own.or(carried))
            }
            Among::Documents(documents) => one_of("document", documents.iter().map(|id| i64::from(*id))),
        };
        let search = table.query().nearest_to(query)?.distance_type(DistanceType::Dot);
        ids(search.only_if_expr(filter).select(Select::columns(&["id", "_distance"])).limit(limit)).await
    }

    /// How many vectors it has.
    pub async fn read_all(&mut self) -> Result<usize> {
        self.newest().await?;
        let Some(table) = &self.table else { return Ok(0) };
        table.query().execute().await?.try_fold(0, async |count, batch| Ok(count + batch.num_rows())).await
    }

    pub async fn remove(&mut self, ids: &[i64]) -> Result<()> {
        let Some(table) = &self.table else { return Ok(()) };
        table.delete(&one_of("id", ids.iter().copied())).await.map(drop)
    }

    pub fn discard(&mut self) {
        // A file may stand in the place of either folder. If one stays, the next use fails and says why.
        let _ = std::fs::remove_dir_all(self.path())
            .or_else(|_| std::fs::remove_file(self.path()))
            .or_else(|_| std::fs::remove_file(&self.folder));
        *self = Self::new(std::mem::take(&mut self.folder), self.shard);
    }

    fn path(&self) -> PathBuf {
        self.folder.join(format!("{}.lance", self.shard))
    }

    async fn connect(&self) -> Result<lancedb::Connection> {
        connect(&self.folder.to_string_lossy()).await
    }
}

pub async fn connect(place: &str) -> Result<lancedb::Connection> {
    let session = Arc::new(Session::new(CACHE_BYTES, CACHE_BYTES, Default::default()));
    lancedb::connect(place).session(session).read_consistency_interval(Duration::ZERO).execute().await
}

fn one_of(column: &str, numbers: impl Iterator<Item = i64>) -> DfExpr {
    col(column).in_list(numbers.map(lit).collect(), false)
}

pub async fn ids(query: impl ExecutableQuery) -> Result<Vec<i64>> {
    let batches: Vec<RecordBatch> = query.execute().await?.try_collect().await?;
    let columns =
        batches.iter().filter_map(|batch| batch.column_by_name("id")?.as_primitive_opt::<Int64Type>());
    Ok(columns.flat_map(|column| column.values().iter().copied()).collect())
}

async fn vector(table: &Table, id: i64) -> Result<Vec<f32>> {
    let query = table.query().only_if_expr(col("id").eq(lit(id))).select(Select::columns(&["vector"]));
    let batches: Vec<RecordBatch> = query.execute().await?.try_collect().await?;
    let columns = batches.iter().filter_map(|batch| {
        batch.column_by_name("vector")?.as_fixed_size_list_opt()?.values().as_primitive_opt::<Float32Type>()
    });
    Ok(columns.flat_map(|column| column.values().iter().copied()).collect())
}

pub fn record_batch(entries: &[Entry]) -> Result<RecordBatch, ArrowError> {
    let size = entries.first().map_or(0, |entry| entry.vector.len() as i32);
    let values =
        Float32Array::from_iter_values(entries.iter().flat_map(|entry| entry.vector.iter().copied()));
    let vectors = FixedSizeListArray::try_new(
        Field::new_list_field(DataType::Float32, true).into(),
        size,
        Arc::new(values),
        None,
    )?;
    let numbers =
        |field: fn(&Entry) -> i64| Arc::new(Int64Array::from_iter_values(entries.iter().map(field)));
    RecordBatch::try_from_iter([
        ("id", numbers(|entry| entry.id) as ArrayRef),
        ("memory", numbers(|entry| entry.memory)),
        ("person", Arc::new(StringArray::from_iter_values(entries.iter().map(|entry| &entry.person)))),
        ("run", numbers(|entry| entry.run)),
        ("carried", Arc::new(BooleanArray::from_iter(entries.iter().map(|entry| Some(entry.carried))))),
        ("document", numbers(|entry| entry.document)),
        ("vector", Arc::new(vectors)),
    ])
}
