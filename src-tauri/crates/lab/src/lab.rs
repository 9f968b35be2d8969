//! Opens a lab folder, and builds its services.

use std::{path::Path, sync::Arc};

use kith_store::Store;

use crate::{
    LabOptions, Result,
    adapters::AdapterService,
    evaluate::{EvaluationService, judge::JudgeService, references::ReferenceService},
    history::HistoryService,
    import::ImportService,
    models::ModelService,
    people::{PeopleService, collections::CollectionService, memories::MemoryService, panels::PanelService},
    predict::{PredictionService, backtest::BacktestService, message_test::MessageTestService},
    rater_links::RaterLinkService,
    rating::RatingService,
    reports::{ReportService, labels::LabelService},
    runs::{
        context::ContextLoader, example::ExampleService, fork::ForkService, knowledge::KnowledgeService,
        log::RunLog, network::NetworkService, plan::Planner, play::Player, scenario::ScenarioService,
        trial::TrialService,
    },
    runtime::{files::FileWriter, tasks::Tasks, window_state::WindowState},
    search::SearchService,
    studio::StudioService,
    surveys::SurveyService,
    training::{
        TrainingService, compare::AdapterComparer, datasets::DatasetService, sources::ExampleCollector,
    },
    upkeep::{backup::BackupService, erase::ErasureService},
};

/// A lab folder, and a service for each group of things to do with it. Clones share one lab.
///
/// The services' methods block. A run, an interview or a download returns at once and reports through
/// [`Tasks::subscribe`]. A [job](crate::api::Job) reports its progress there too, and returns when it is done.
#[derive(Clone)]
pub struct Lab {
    pub(crate) store: Arc<Store>,
    pub(crate) options: Arc<LabOptions>,
    pub tasks: Tasks,
    pub files: Arc<FileWriter>,
    pub window: Arc<WindowState>,
    pub models: Arc<ModelService>,
    pub collections: Arc<CollectionService>,
    pub people: Arc<PeopleService>,
    pub panels: Arc<PanelService>,
    pub memories: Arc<MemoryService>,
    pub adapters: Arc<AdapterService>,
    pub knowledge: Arc<KnowledgeService>,
    pub search: Arc<SearchService>,
    pub runs: Arc<RunLog>,
    pub networks: Arc<NetworkService>,
    pub planner: Arc<Planner>,
    pub player: Arc<Player>,
    pub forks: Arc<ForkService>,
    pub scenarios: Arc<ScenarioService>,
    pub trials: Arc<TrialService>,
    pub examples: Arc<ExampleService>,
    pub judge: Arc<JudgeService>,
    pub references: Arc<ReferenceService>,
    pub evaluations: Arc<EvaluationService>,
    pub predictions: Arc<PredictionService>,
    pub message_tests: Arc<MessageTestService>,
    pub surveys: Arc<SurveyService>,
    pub reports: Arc<ReportService>,
    pub labels: Arc<LabelService>,
    pub backtests: Arc<BacktestService>,
    pub studies: Arc<RatingService>,
    pub rater_links: Arc<RaterLinkService>,
    pub datasets: Arc<DatasetService>,
    pub training: Arc<TrainingService>,
    pub comparisons: Arc<AdapterComparer>,
    pub imports: Arc<ImportService>,
    pub studio: Arc<StudioService>,
    pub erasure: Arc<ErasureService>,
    pub backups: Arc<BackupService>,
}

impl Lab {
    pub fn open(options: LabOptions) -> Result<Self> {
        let store = Arc::new(Store::open(&options.absolute_folder()?)?);
        let (options, tasks) = (Arc::new(options), Tasks::new()?);
        let files = FileWriter::new(&store, &options);
        let window = WindowState::new(&store);
        let models = ModelService::new(&store, &options, &tasks);
        let collections = CollectionService::new(&store);
        let people = PeopleService::new(&store, &files);
        let panels = PanelService::new(&store, &people);
        let memories = MemoryService::new(&store, &people);
        let adapters = AdapterService::new(&store, &options, &files, &models, &people);
        let history = HistoryService::new(&store, &tasks, &models, &collections);
        let knowledge = KnowledgeService::new(&store);
        let search = SearchService::new(&store, &tasks);
        let runs = RunLog::new(&store, &tasks);
        let networks = NetworkService::new(&store, &Default::default());
        let planner = Planner::new(&store, &options, &models, &adapters, &knowledge, &search);
        let contexts = ContextLoader::new(&store, &tasks, &models, &adapters, &history);
        let player = Player::new(&store, &tasks, &models, &people, &adapters, &runs, &planner, &contexts);
        let forks = ForkService::new(&store, &models, &runs, &networks, &player);
        let scenarios = ScenarioService::new(&store, &options, &files, &people, &panels, &planner);
        let trials = TrialService::new(&tasks, &planner, &contexts);
        let examples = ExampleService::new(&models, &people, &planner, &player);
        let judge = JudgeService::new(&store, &tasks, &models);
        let references = ReferenceService::new(
            &store,
            &tasks,
            &models,
            &collections,
            &people,
            &history,
            &planner,
            &contexts,
        );
        let evaluations =
            EvaluationService::new(&store, &options, &tasks, &files, &runs, &player, &judge, &references);
        let predictions =
            PredictionService::new(&options, &tasks, &files, &models, &panels, &history, &planner, &contexts);
        let message_tests = MessageTestService::new(&store, &predictions);
        let surveys =
            SurveyService::new(&store, &options, &tasks, &files, &models, &panels, &planner, &contexts);
        let backtests =
            BacktestService::new(&store, &options, &tasks, &files, &models, &history, &predictions);
        let studies = RatingService::new(&store, &options, &tasks, &files, &runs, &judge, &references);
        let rater_links = RaterLinkService::new(&store);
        let reports = ReportService::new(
            &store,
            &files,
            &runs,
            &networks,
            &surveys,
            &message_tests,
            &backtests,
            &studies,
        );
        let labels = LabelService::new(&store, &runs, &surveys, &message_tests);
        let sources =
            ExampleCollector::new(&store, &options, &models, &collections, &people, &runs, &player, &studies);
        let datasets = DatasetService::new(&store, &options, &tasks, &files, &models, &sources);
        let training = TrainingService::new(&store, &options, &tasks, &models, &adapters, &datasets);
        let comparisons =
            AdapterComparer::new(&store, &tasks, &models, &adapters, &runs, &player, &studies, &datasets);
        let imports = ImportService::new(&store, &tasks, &people, &panels);
        let studio = StudioService::new(&store, &tasks, &models, &collections, &people, &runs);
        let erasure = ErasureService::new(&store, &tasks, &collections, &people, &adapters);
        let backups = BackupService::new(&store, &tasks, &files);
        Ok(Self {
            store,
            options,
            tasks,
            files,
            window,
            models,
            collections,
            people,
            panels,
            memories,
            adapters,
            knowledge,
            search,
            runs,
            networks,
            planner,
            player,
            forks,
            scenarios,
            trials,
            examples,
            judge,
            references,
            evaluations,
            predictions,
            message_tests,
            surveys,
            reports,
            labels,
            backtests,
            studies,
            rater_links,
            datasets,
            training,
            comparisons,
            imports,
            studio,
            erasure,
            backups,
        })
    }

    pub fn folder(&self) -> &Path {
        self.store.folder()
    }

    pub fn is_read_only(&self) -> bool {
        self.store.is_read_only()
    }

    pub fn seed_or_drawn(&self, seed: Option<u32>) -> u32 {
        self.options.seed_or_drawn(seed)
    }
}
