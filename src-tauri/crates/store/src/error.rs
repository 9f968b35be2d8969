use std::path::{Path, PathBuf};

use kith_core::base::ids::{
    BacktestId, EvaluationId, ExampleId, MemoryId, ReferenceId, RunId, StudyId, SurveyId, TurnId,
};
use rusqlite::{ErrorCode, ffi};

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot use {} for the lab: {source}. Choose another folder with --lab", path.display())]
    File { path: PathBuf, source: std::io::Error },
    #[error("cannot open the lab's database {}: {source}", path.display())]
    Open { path: PathBuf, source: rusqlite::Error },
    #[error("{} is a lab of format {found}, and this Kith reads up to {known}. Update Kith; the lab is untouched", path.display())]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error(
        "the lab in {} has lost its database: lab.sqlite is {state}. Nothing was changed. Put that file back, or bring a \
         backup back with `kith restore BACKUP.zip --lab NEW_FOLDER`. Without either, choose a new folder with --lab; \
         `kith people import` takes this one's people",
        folder.display()
    )]
    Lost { folder: PathBuf, state: &'static str },
    #[error("the lab's database failed: {0}")]
    Database(rusqlite::Error),
    #[error("the disk is full. All that was saved before is whole; free some space, and try again")]
    Full,
    #[error(
        "the lab is read-only, or the disk is full. Make it writable or free some space, or work on a copy: `kith backup` and `kith restore` make one"
    )]
    ReadOnly,
    #[error("the lab's database is damaged ({0}). `kith restore` brings a backup back into a new folder")]
    Damaged(String),
    #[error(
        "another program has kept the lab's database to itself for too long. Let it finish, and try again"
    )]
    Locked,
    #[error("cannot write the backup {}: {source}", path.display())]
    Backup { path: PathBuf, source: std::io::Error },
    #[error("cannot restore {}: {problem}", path.display())]
    Restore { path: PathBuf, problem: String },
    #[error("these people have too many texts to be erased at once. Erase fewer at a time")]
    TooMuchToErase,
    #[error("it was stopped")]
    Stopped,
    #[error("the lab's memory index failed, even when rebuilt: {0}")]
    Index(#[from] lancedb::Error),
    #[error("this lab has no run {0}; `kith runs` lists those that it has")]
    NoRun(RunId),
    #[error("run {0} has no turn {1}; `kith export {0}` lists those that it has")]
    NoTurn(RunId, TurnId),
    #[error("run {0} is running already, here or in another Kith. Wait for it, or stop it there")]
    Busy(RunId),
    #[error("survey {0} is running already, here or in another Kith. Wait for it, or stop it there")]
    SurveyBusy(SurveyId),
    #[error("this lab has no memory {0}; `kith memories list PERSON` lists those that it has")]
    NoMemory(MemoryId),
    #[error("{0} is not among the memories that this person has at that turn")]
    NotRemembered(MemoryId),
    #[error("this lab has no collection \"{0}\"; `kith collections` lists those that it has")]
    NoCollection(String),
    #[error("this lab has no reference text {0}; `kith references` lists those that it has")]
    NoReference(ReferenceId),
    #[error("this lab has no evaluation {0}; `kith evaluations` lists those that it has")]
    NoEvaluation(EvaluationId),
    #[error("this lab has no study {0}; `kith studies` lists those that it has")]
    NoStudy(StudyId),
    #[error("this lab has no backtest {0}; `kith backtests` lists those that it has")]
    NoBacktest(BacktestId),
    #[error("this lab has no data set \"{0}\"; `kith datasets` lists those that it has")]
    NoDataset(String),
    #[error("this lab has no item {0}; `kith datasets show NAME` lists those that it has")]
    NoExample(ExampleId),
    #[error("a post was added to run {0} while the turn was being written")]
    Steered(RunId),
}

impl StoreError {
    /// What was asked for is not in the lab.
    pub fn is_missing(&self) -> bool {
        use StoreError::*;
        matches!(
            self,
            NoRun(_)
                | NoTurn(..)
                | NoMemory(_)
                | NotRemembered(_)
                | NoCollection(_)
                | NoReference(_)
                | NoEvaluation(_)
                | NoStudy(_)
                | NoBacktest(_)
                | NoDataset(_)
                | NoExample(_)
        )
    }

    pub(crate) fn file(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |source| Self::File { path: path.to_owned(), source }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error().map(|found| (found.code, found.extended_code.get())) {
            // The second is what a full disk gives when the lab is opened.
            Some((ErrorCode::DiskFull, _) | (_, ffi::SQLITE_IOERR_SHMSIZE)) => Self::Full,
            Some((ErrorCode::ReadOnly, _)) => Self::ReadOnly,
            Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => {
                Self::Damaged(error.to_string())
            }
            Some((ErrorCode::DatabaseBusy, _)) => Self::Locked,
            _ => Self::Database(error),
        }
    }
}
