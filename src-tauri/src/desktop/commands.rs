//! What the window may ask of the lab. Each line declares a Tauri command and its TypeScript signature.

use std::path::PathBuf;

use kith_core::{
    agent::Question,
    base::{
        ids::{
            BacktestId, EvaluationId, ExampleId, MemoryId, MessageTestId, PersonId, PostId, RecordId, ReferenceId,
            RunId, StudyId, SurveyId, TurnId,
        },
        language::Language,
    },
    dataset::{
        reference::StoredReference,
        training_example::{ExampleStatus, StoredExample},
    },
    persona::{memory::MemoryContent, mood::Mood, profile::Profile},
    record::{
        memory::Memory,
        options::NewPost,
        post::Post,
        survey::SurveyQuestion,
        templates::Templates,
        turn::{Call, Turn},
    },
    studio::{crowd::Recipe, item, portrait::Portrait},
};
use kith_lab::{
    LabOptions,
    api::{
        AdapterSummary, AdapterView, Added, AddedExamples, Audience, Author, BacktestOptions, Backup,
        BarChart, Cause, ChartOptions, Checked, Collection, Comparison, Dataset, Deck, Erased,
        EvaluationOptions, EvaluationSummary, EvaluationView, ExampleSource, Exchange, ExportFormat,
        FigureOptions, FolderContents, ForkOptions, FoundPage, History, ImportRequest, Imported,
        ImportedAnswers, JudgeOptions, JudgedFile, LabelChange, MapOptions, Mark, Membership, MemoryQuery,
        MessageTestSummary, MessageTestView, ModelRole, Models, NewModel, NewSearchProvider, Panel, Parsed,
        People, PeopleMap, Person, PoolPost, PredictOptions, Preflight, Preview, Progress, ReferenceSource,
        Remedy, Review, RunOptions, RunSummary, RunView, Scenario, Scenarios, SearchProvider, StoredBacktest,
        StoredText, StudyOptions, StudyResults, StudySummary, SurveyOptions, SurveySummary, SurveyView, Task,
        TextQuery, TrainOptions, TrainSettings, TrainingEstimate, Trial, Version, ViewOptions,
NetworkMap, Spread, PostPage, TurnPage, TurnQuery,
    },
};

// The first group serves even where the lab does not open.
super::declare::commands! { options => {
    check_up() -> Vec<Checked> = kith_lab::check_up(&options);
    restore_backup(path: PathBuf, folder: PathBuf) -> PathBuf = kith_lab::restore(&path, &LabOptions { folder: Some(folder), ..options });
    is_file(path: PathBuf) -> bool = Ok(path.is_file());
    open_window(folder: PathBuf) -> () = super::open_another(&folder);
} lab => {
    lab_folder() -> PathBuf = Ok(lab.folder().to_owned());
    is_read_only() -> bool = Ok(lab.is_read_only());
    back_up(path: PathBuf) -> Backup = lab.backups.back_up(path);
    window_state(name: String) -> Option<String> = lab.window.window_state(&name);
    keep_window_state(name: String, kept: Option<String>) -> () = lab.window.keep_window_state(&name, kept);

    list_people() -> People = lab.people.list();
    people_stamp() -> String = lab.people.people_stamp();
    save_person(profile: Profile, revision: Option<String>, cause: Cause) -> Person = lab.people.save_person(profile, revision.as_deref(), cause);
    add_people(profiles: Vec<Profile>) -> Added = lab.people.add_people(profiles);
    remove_people(people: Vec<PersonId>) -> () = lab.people.remove_people(&people);
    erase_people(people: Vec<PersonId>) -> Erased = lab.erasure.erase_people(people);
    export_people(people: Vec<PersonId>, format: ExportFormat, path: PathBuf) -> Vec<PathBuf> = lab.people.export_people(&lab.people.profiles(&people)?, format, &path);
    list_versions(person: PersonId) -> Vec<Version> = lab.people.versions(&person);
    parse_profile(text: String) -> Parsed = kith_lab::parse_profile(&text);
    mood_of(word: String) -> Option<Mood> = Ok(Mood::from_word(&word));
    add_example_people() -> People = lab.examples.add_example_people();

    list_panels() -> Vec<Panel> = lab.panels.list();
    save_panel(name: String, membership: Membership, replaces: Option<String>) -> Panel = lab.panels.save_panel(&name, membership, replaces.as_deref());
    join_panel(name: String, people: Vec<PersonId>) -> Panel = lab.panels.join_panel(&name, people, &[]);
    remove_panel(name: String) -> Panel = lab.panels.remove_panel(&name);

    try_profiles(trial: Trial) -> Vec<Turn> = lab.trials.try_profiles(trial);
    review(profile: Profile, download: bool) -> Review = lab.studio.review(profile, download);
    questionnaire(language: Language) -> Vec<item::Item> = kith_lab::questionnaire(language);
    answer_questionnaire(language: Language, name: String, answers: Vec<Option<usize>>) -> Profile = kith_lab::answer_questionnaire(language, &name, &answers);
    draw_portraits(histories: Vec<History>) -> Vec<Portrait> = lab.studio.portraits(&histories);
    standard_crowd(language: Language) -> Recipe = kith_lab::standard_crowd(language);
    map_crowd(recipe: Recipe, options: MapOptions) -> PeopleMap = lab.studio.map_people(&lab.studio.draw_crowd(&recipe)?, options);
    add_crowd(recipe: Recipe) -> Added = lab.studio.add_crowd(&recipe);
    map_people(people: Vec<PersonId>, options: MapOptions) -> PeopleMap = lab.studio.map_people(&lab.people.profiles(&people)?, options);

    preview_import(request: ImportRequest) -> Preview = lab.imports.preview_import(&request);
    import_files(request: ImportRequest) -> Imported = lab.imports.import(request);
    list_collections() -> Vec<Collection> = lab.collections.list();
    remove_collection(collection: String) -> () = lab.collections.remove_collection(&collection);
    list_authors(collection: String, search: String, limit: u32) -> Vec<Author> = lab.collections.authors(&collection, &search, limit);
    list_texts(query: TextQuery) -> Vec<StoredText> = lab.collections.texts(&query);
    top_posts(collection: String, count: u32) -> Vec<NewPost> = lab.collections.top_posts(&collection, count);
    list_posts() -> Vec<PoolPost> = kith_lab::example_posts();

    preflight(people: Vec<PersonId>, options: RunOptions) -> Preflight = lab.planner.preflight(&lab.people.profiles(&people)?, &options);
    preflight_example(language: Language) -> Preflight = lab.examples.preflight_example(language);
    start_run(people: Vec<PersonId>, options: RunOptions) -> RunSummary = lab.player.start_run(lab.people.profiles(&people)?, options);
    start_example(language: Language) -> RunSummary = lab.examples.start_example(language);
    read_scenarios(path: PathBuf) -> Scenarios = lab.scenarios.read_scenarios(&path);
    preflight_scenario(scenario: Scenario) -> Preflight = lab.planner.preflight(&scenario.people, &scenario.options);
    start_scenario(scenario: Scenario) -> RunSummary = lab.player.start_run(scenario.people, scenario.options);
    built_in_templates() -> Templates = Ok(Templates::built_in());
    check_templates(templates: Templates) -> () = kith_lab::check_templates(&templates);
    read_folder(folder: PathBuf) -> FolderContents = lab.knowledge.read_folder(&folder);

    resume_run(run: RunId, model: Option<String>, turns: Option<u32>) -> RunSummary = lab.player.resume_run(run, model.as_deref(), turns);
    pause_run(run: RunId) -> bool = lab.player.pause_run(run);
    add_post(run: RunId, post: NewPost) -> Post = lab.player.add_post(run, post);
    interview(run: RunId, person: PersonId, earlier: Vec<Question>, question: String) -> Task = lab.player.interview(run, person, earlier, question);
    fork_run(run: RunId, options: ForkOptions) -> Comparison = lab.forks.fork_run(run, options);
    comparison(branch: RunId) -> Comparison = lab.forks.comparison(branch);
    complete_comparison(branch: RunId) -> Vec<RunSummary> = lab.forks.complete_comparison(branch);

    list_runs() -> Vec<RunSummary> = lab.runs.list();
    find_runs(search: String, removed: bool) -> Vec<RunSummary> = lab.runs.find_runs(&search, removed);
    list_interviews(run: RunId) -> Vec<Exchange> = lab.runs.interviews(run);
    remove_interview(run: RunId, person: PersonId) -> () = lab.runs.remove_interview(run, &person);
    open_run(run: RunId) -> RunView = lab.runs.run(run);
    turn_page(run: RunId, query: TurnQuery) -> TurnPage = lab.runs.turn_page(run, &query);
    turn_calls(run: RunId, turn: TurnId) -> Vec<Call> = lab.runs.calls(run, turn);
    save_scenario(run: RunId, path: PathBuf) -> () = lab.scenarios.save_scenario(run, &path);
    chart(run: RunId, options: ChartOptions) -> String = lab.reports.chart(run, &options);
    save_chart(run: RunId, options: ChartOptions, path: PathBuf) -> () = lab.reports.save_chart(run, &options, &path);

    network_map(run: RunId) -> NetworkMap = lab.networks.map(run);
    network_spread(run: RunId, post: PostId, round: Option<u32>) -> Spread = lab.networks.spread(run, post, round);
    network_posts(run: RunId, skip: u32, limit: u32) -> PostPage = lab.networks.posts(run, skip, limit);

    list_memories(query: MemoryQuery) -> Vec<Memory> = lab.memories.list(&query);
    add_memories(person: PersonId, contents: Vec<MemoryContent>) -> Vec<Memory> = lab.memories.add_memories(&person, contents);
    import_memories(person: PersonId, path: PathBuf) -> Vec<String> = lab.memories.import_memories(&person, &path).map(|read| read.warnings);
    change_memory(memory: MemoryId, content: MemoryContent, pinned: bool) -> Memory = lab.memories.change_memory(memory, content, pinned);
    delete_memory(memory: MemoryId) -> () = lab.memories.delete_memory(memory);

    relabel(record: RecordId, change: LabelChange) -> () = lab.labels.relabel(record, change);
    save_report(record: RecordId, shown: ViewOptions, path: PathBuf) -> () = lab.reports.save_report(record, None, &shown, &path);
    bar_chart(chart: BarChart, options: MapOptions) -> String = kith_lab::bar_chart(&chart, options);
    save_bar_chart(chart: BarChart, options: MapOptions, path: PathBuf) -> () = lab.files.write_chart(kith_lab::bar_chart(&chart, options)?, &path);

    read_questions(path: PathBuf) -> (Vec<SurveyQuestion>, Vec<String>) = kith_lab::read_questions(&path).map(|read| (read.value, read.warnings));
    save_questions(questions: Vec<SurveyQuestion>, path: PathBuf) -> () = lab.surveys.save_questions(&questions, &path);
    add_survey(options: SurveyOptions) -> (SurveySummary, Vec<String>) = lab.surveys.add_survey(options).map(|read| (read.value, read.warnings));
    repeat_survey(survey: SurveyId) -> (SurveySummary, Vec<String>) = lab.surveys.repeat_survey(survey).map(|read| (read.value, read.warnings));
    conduct_survey(survey: SurveyId) -> SurveySummary = lab.surveys.conduct(survey);
    add_real_answers(survey: SurveyId, path: PathBuf) -> Vec<String> = lab.surveys.add_real_answers(survey, &path);
    list_surveys(removed: bool) -> Vec<SurveySummary> = lab.surveys.list(removed);
    open_survey(survey: SurveyId, shown: ViewOptions) -> SurveyView = lab.surveys.survey(survey, &shown);

    test_messages(options: PredictOptions, shown: ViewOptions) -> MessageTestView = lab.message_tests.test_messages(options, shown);
    rerun_test(test: MessageTestId, shown: ViewOptions) -> MessageTestView = lab.message_tests.rerun_test(test, shown);
    list_message_tests(removed: bool) -> Vec<MessageTestSummary> = lab.message_tests.list(removed);
    open_message_test(test: MessageTestId, shown: ViewOptions) -> MessageTestView = lab.message_tests.message_test(test, &shown);
    predict_replies(posts: Vec<String>, audience: Audience) -> Vec<Turn> = lab.predictions.predict_replies(posts, audience);
    backtest(options: BacktestOptions) -> StoredBacktest = lab.backtests.backtest(options);
    list_backtests() -> Vec<StoredBacktest> = lab.backtests.list();
    remove_backtest(backtest: BacktestId) -> () = lab.backtests.remove_backtest(backtest);
    calibration_chart(backtest: BacktestId, language: Language, options: MapOptions) -> String =
        lab.backtests.calibration_chart(backtest, language, options);
    save_calibration_chart(backtest: BacktestId, language: Language, options: MapOptions, path: PathBuf) -> () =
        lab.backtests.save_calibration_chart(backtest, language, options, &path);

    judge_file(path: PathBuf, options: JudgeOptions, language: Language) -> JudgedFile = lab.judge.judge_file(&path, options, language);
    evaluate(options: EvaluationOptions) -> EvaluationSummary = lab.evaluations.evaluate(options);
    list_evaluations() -> Vec<EvaluationSummary> = lab.evaluations.list();
    open_evaluation(evaluation: EvaluationId, language: Language) -> EvaluationView = lab.evaluations.evaluation(evaluation, language);
    remove_evaluation(evaluation: EvaluationId) -> () = lab.evaluations.remove_evaluation(evaluation);
    export_evaluation(evaluation: EvaluationId, language: Language, path: PathBuf) -> () =
        lab.evaluations.export_evaluation(evaluation, language, &path);
    figure_chart(evaluation: EvaluationId, options: FigureOptions) -> String = lab.evaluations.figure_chart(evaluation, options);
    save_figure_chart(evaluation: EvaluationId, options: FigureOptions, path: PathBuf) -> () =
        lab.evaluations.save_figure_chart(evaluation, options, &path);
    rerun_with(run: RunId, remedy: Remedy) -> RunSummary = lab.evaluations.rerun_with(run, remedy);
    list_references() -> Vec<StoredReference> = lab.references.list(None);
    add_references(source: ReferenceSource) -> Vec<StoredReference> = lab.references.add_references(source);
    remove_reference(reference: ReferenceId) -> () = lab.references.remove_reference(reference);

    list_studies() -> Vec<StudySummary> = lab.studies.list();
    add_study(options: StudyOptions) -> StudySummary = lab.studies.add_study(options);
    remove_study(study: StudyId) -> () = lab.studies.remove_study(study);
    deal(study: StudyId, rater: String) -> Deck = lab.studies.deck(study, &rater);
    rate(study: StudyId, rater: String, scripted: bool, marks: Vec<Mark>) -> u32 = lab.studies.rate(study, &rater, scripted, marks);
    save_rating_page(study: StudyId, rater: String, path: PathBuf) -> () = lab.studies.save_rating_page(study, &rater, super::DESK, &path);
    save_answers(answers: String, path: PathBuf) -> () = lab.studies.save_answers(&answers, &path);
    import_answers(path: PathBuf) -> Vec<ImportedAnswers> = lab.studies.import_answers(&path).map(|read| read.value);
    judge_study(study: StudyId, options: JudgeOptions) -> () = lab.studies.judge_study(study, options);
    study_results(study: StudyId, scripted: bool) -> StudyResults = lab.studies.study_results(study, scripted);
    save_rewrites(study: StudyId, path: PathBuf) -> () = lab.studies.save_rewrites(study, &path);

    list_datasets() -> Vec<Dataset> = lab.datasets.list();
    add_examples(dataset: String, source: ExampleSource) -> AddedExamples = lab.datasets.add_examples(&dataset, source);
    list_examples(dataset: String, status: ExampleStatus, limit: u32) -> Vec<StoredExample> = lab.datasets.examples(&dataset, Some(status), limit);
    review_example(example: ExampleId, status: ExampleStatus, reply: Option<String>) -> StoredExample = lab.datasets.review_example(example, status, reply.as_deref());
    keep_waiting_examples(dataset: String) -> () = lab.datasets.keep_waiting_examples(&dataset);
    export_dataset(dataset: String, path: PathBuf) -> () = lab.datasets.export_dataset(&dataset, &path);
    remove_dataset(dataset: String) -> () = lab.datasets.remove_dataset(&dataset);

    default_train_settings() -> TrainSettings = Ok(TrainSettings::default());
    estimate_training(options: TrainOptions) -> TrainingEstimate = lab.training.estimate_training(options);
    train(options: TrainOptions) -> AdapterSummary = lab.training.train(options);
    resume_training(adapter: String) -> AdapterSummary = lab.training.resume_training(&adapter);
    list_adapters() -> Vec<AdapterSummary> = lab.adapters.list();
    open_adapter(adapter: String, language: Language) -> AdapterView = lab.adapters.adapter(&adapter, language);
    add_adapter(folder: PathBuf) -> AdapterSummary = lab.adapters.add_adapter(&folder, None);
    export_adapter(adapter: String, folder: PathBuf) -> () = lab.adapters.export_adapter(&adapter, &folder);
    assign_adapter(adapter: Option<String>, people: Vec<PersonId>) -> () = lab.adapters.assign_adapter(adapter.as_deref(), &people);
    remove_adapter(adapter: String) -> () = lab.adapters.remove_adapter(&adapter);
    compare_adapter(adapter: String, replies: u32, language: Language) -> AdapterView = lab.comparisons.compare_adapter(&adapter, replies, language);
    study_adapter(adapter: String) -> StudySummary = lab.comparisons.study_adapter(&adapter);
    loss_chart(adapter: String, language: Language, options: MapOptions) -> String = lab.adapters.loss_chart(&adapter, language, options);
    save_loss_chart(adapter: String, language: Language, options: MapOptions, path: PathBuf) -> () =
        lab.adapters.save_loss_chart(&adapter, language, options, &path);

    list_models() -> Models = lab.models.list();
    add_model(model: NewModel) -> Models = lab.models.add_model(model);
    remove_model(name: String) -> Models = lab.models.remove_model(&name);
    choose_model(role: ModelRole, name: Option<String>) -> Models = lab.models.choose_model(role, name);
    download_model(name: String) -> Task = lab.models.download_model(&name);
    bench_model(name: String) -> Task = lab.models.bench_model(Some(&name), None);

    search_provider() -> Option<SearchProvider> = lab.search.provider();
    set_search_provider(provider: NewSearchProvider) -> SearchProvider = lab.search.set_provider(provider);
    turn_search_off() -> () = lab.search.turn_off();
    try_search(query: String) -> Vec<FoundPage> = lab.search.try_query(&query);

    list_progress() -> Vec<Progress> = Ok(lab.tasks.progress());
    cancel(task: Task) -> bool = Ok(lab.tasks.cancel(&task));
}}
