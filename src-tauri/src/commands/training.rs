//! Data sets, training and adapters.

use kith_core::{
    base::ids::{ExampleId, PersonId},
    base::language::Language,
    dataset::training_example::{ExampleStatus, StoredExample},
};
use kith_lab::api::*;

use super::{
    declare::commands,
    files::{FileToRead, FileToWrite},
};

commands! { Owner lab => {
    /// Lists the data sets.
    list_datasets() -> Vec<Dataset> = lab.datasets.list();
    /// Adds examples to a data set.
    add_examples(dataset: String, source: ExampleSource) -> AddedExamples = lab.datasets.add_examples(&dataset, source);
    /// Lists a data set's examples.
    list_examples(dataset: String, status: ExampleStatus, limit: u32) -> Vec<StoredExample> = lab.datasets.examples(&dataset, Some(status), limit);
    /// Keeps, drops or rewrites an example.
    review_example(example: ExampleId, status: ExampleStatus, reply: Option<String>) -> StoredExample = lab.datasets.review_example(example, status, reply.as_deref());
    /// Keeps all the examples that wait for review.
    keep_waiting_examples(dataset: String) -> () = lab.datasets.keep_waiting_examples(&dataset);
    /// Writes a data set as JSON Lines.
    export_dataset(dataset: String, path: FileToWrite) -> () = lab.datasets.export_dataset(&dataset, &path);
    /// Removes a data set.
    remove_dataset(dataset: String) -> () = lab.datasets.remove_dataset(&dataset);
    /// Gives the default settings for training.
    default_train_settings() -> TrainSettings = Ok(TrainSettings::default());
    /// Estimates a training's time and memory.
    estimate_training(options: TrainOptions) -> TrainingEstimate = lab.training.estimate_training(options);
    /// Trains an adapter, and returns when it is done.
    train(options: TrainOptions) -> AdapterSummary = lab.training.train(options);
    /// Goes on with a training that was stopped.
    resume_training(adapter: String) -> AdapterSummary = lab.training.resume_training(&adapter);
    /// Lists the adapters.
    list_adapters() -> Vec<AdapterSummary> = lab.adapters.list();
    /// Gives an adapter with its training and comparison.
    open_adapter(adapter: String, language: Language) -> AdapterView = lab.adapters.adapter(&adapter, language);
    /// Copies an adapter into the lab.
    add_adapter(folder: FileToRead) -> AdapterSummary = lab.adapters.add_adapter(&folder, None);
    /// Writes an adapter's files.
    export_adapter(adapter: String, folder: FileToWrite) -> () = lab.adapters.export_adapter(&adapter, &folder);
    /// Has people write with an adapter, or with none.
    assign_adapter(adapter: Option<String>, people: Vec<PersonId>) -> () = lab.adapters.assign_adapter(adapter.as_deref(), &people);
    /// Moves an adapter to the lab's trash.
    remove_adapter(adapter: String) -> () = lab.adapters.remove_adapter(&adapter);
    /// Compares an adapter with its base model.
    compare_adapter(adapter: String, replies: u32, language: Language) -> AdapterView = lab.comparisons.compare_adapter(&adapter, replies, language);
    /// Makes a rating study of that comparison.
    study_adapter(adapter: String) -> StudySummary = lab.comparisons.study_adapter(&adapter);
    /// Draws a training's loss as SVG.
    loss_chart(adapter: String, language: Language, options: MapOptions) -> String = lab.adapters.loss_chart(&adapter, language, options);
    /// Writes a training's loss as SVG or PNG.
    save_loss_chart(adapter: String, language: Language, options: MapOptions, path: FileToWrite) -> () =
        lab.adapters.save_loss_chart(&adapter, language, options, &path);
}}
