//! What the files of this folder share.

use std::sync::Arc;

use crate::{
    LabOptions,
    history::HistoryService,
    models::ModelService,
    people::panels::PanelService,
    runs::{context::ContextLoader, plan::Planner},
    runtime::{files::FileWriter, tasks::Tasks},
    support::service,
};

service! {
    /// Predicts how people will take a post.
    pub struct PredictionService {
        pub(super) options: Arc<LabOptions>,
        pub(super) tasks: Tasks,
        pub(super) files: Arc<FileWriter>,
        pub(super) models: Arc<ModelService>,
        pub(super) panels: Arc<PanelService>,
        pub(super) history: Arc<HistoryService>,
        pub(super) planner: Arc<Planner>,
        pub(super) contexts: Arc<ContextLoader>,
    }
}
