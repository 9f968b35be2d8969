use std::path::PathBuf;

use kith_core::{
    agent::TurnError,
    base::{ids::RecordId, limits::OverLimit},
    llm::ModelError,
    prompt::PromptError,
};
use kith_engine::EngineError;
use kith_formats::FormatError;
use kith_predict::PredictError;
use kith_store::StoreError;

use crate::api::{Failure, FailureKind};

pub type Result<T, E = LabError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum LabError {
    /// What was asked for is incomplete or out of range.
    #[error("{0}")]
    Input(String),
    #[error("{} changed on disk since it was opened, so it was not overwritten. Open it again, or save a copy", .0.display())]
    Conflict(PathBuf),
    #[error("{} is there already, and may be the only copy of what it holds. Choose another name, or add --force to replace it", .0.display())]
    Exists(PathBuf),
    #[error("stances cannot be decided without the inference model: {0}")]
    NoInference(EngineError),
    #[error(transparent)]
    OverLimit(#[from] OverLimit),
    #[error(
        "there is no model \"{0}\": it is not in the catalogue or the lab, nor a file, a folder, a Hugging Face id \
         or an address. `kith models` lists the choices"
    )]
    NoModel(String),
    #[error(
        "the system's keyring cannot hold the key ({0}). Add the endpoint without it, and set KITH_API_KEY"
    )]
    Keyring(#[from] keyring::Error),
    #[error("it was stopped")]
    Stopped,
    #[error("background work failed: {0}")]
    Task(String),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Store(StoreError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Turn(#[from] TurnError),
    #[error(transparent)]
    Chart(#[from] kith_eval::chart::ChartError),
}

impl LabError {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    /// What was asked for is not in the lab.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Store(error) if error.is_missing())
    }

    /// Other work holds what was asked for.
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Store(StoreError::Busy(_) | StoreError::SurveyBusy(_)))
    }

    /// The endpoint may be back later, so a run pauses instead of failing.
    pub(crate) fn is_outage(&self) -> bool {
        matches!(
            self,
            Self::Engine(EngineError::Endpoint { transient: true, .. })
                | Self::Turn(TurnError::Model(ModelError::Unavailable(_)))
        )
    }
}

pub(crate) fn check_kept(record: RecordId, is_removed: bool) -> Result<()> {
    let command = match record {
        RecordId::Survey(_) => "surveys",
        RecordId::MessageTest(_) => "predictions",
        _ => "runs",
    };
    if is_removed {
        Err(LabError::input(format!("{record} is removed. `kith {command} restore {record}` brings it back")))
    } else {
        Ok(())
    }
}

impl From<ModelError> for LabError {
    fn from(error: ModelError) -> Self {
        Self::Turn(error.into())
    }
}

impl From<StoreError> for LabError {
    fn from(error: StoreError) -> Self {
        if matches!(error, StoreError::Stopped) { Self::Stopped } else { Self::Store(error) }
    }
}

impl From<PredictError> for LabError {
    fn from(error: PredictError) -> Self {
        match error {
            PredictError::Model(error) => error.into(),
            PredictError::Stopped => Self::Stopped,
        }
    }
}

impl From<LabError> for Failure {
    fn from(error: LabError) -> Self {
        let kind = match &error {
            _ if error.is_outage() => FailureKind::Endpoint,
            LabError::Input(_)
            | LabError::Chart(_)
            | LabError::OverLimit(_)
            | LabError::Format(FormatError::Invalid { .. })
            | LabError::Turn(TurnError::Prompt(PromptError::Template(_))) => FailureKind::Input,
            LabError::Stopped | LabError::Engine(EngineError::Cancelled) => FailureKind::Stopped,
            LabError::Conflict(_) => FailureKind::Conflict,
            LabError::Exists(_) | LabError::Format(_) | LabError::Engine(EngineError::File { .. }) => {
                FailureKind::File
            }
            LabError::Store(_) | LabError::Turn(TurnError::Memory(_)) => FailureKind::Storage,
            LabError::NoInference(_) | LabError::Engine(EngineError::Download { .. }) => {
                FailureKind::Download
            }
            LabError::Keyring(_)
            | LabError::Engine(EngineError::Endpoint { .. } | EngineError::Search { .. }) => {
                FailureKind::Endpoint
            }
            LabError::NoModel(_) | LabError::Task(_) | LabError::Engine(_) | LabError::Turn(_) => {
                FailureKind::Model
            }
        };
        Self { kind, message: error.to_string() }
    }
}
