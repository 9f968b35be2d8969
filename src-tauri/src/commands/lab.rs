//! The lab as a whole, its models and its background work.

use std::path::PathBuf;

use kith_core::base::ids::RecordId;
use kith_lab::api::*;

use super::{declare::commands, files::FileToWrite};

commands! { Owner lab => {
    /// Tells where the lab is kept.
    lab_folder() -> PathBuf = Ok(lab.folder().to_owned());
    /// Tells whether the lab cannot be changed.
    is_read_only() -> bool = Ok(lab.is_read_only());
    /// Writes the whole lab as one ZIP file.
    back_up(path: FileToWrite) -> Backup = lab.backups.back_up(path.to_path_buf());
    /// Reads what the pages have kept under a name, such as a draft.
    window_state(name: String) -> Option<String> = lab.window.window_state(&name);
    /// Keeps a page's state under a name, or forgets it.
    keep_window_state(name: String, kept: Option<String>) -> () = lab.window.keep_window_state(&name, kept);
    /// Renames, removes or restores a run, a survey or a message test.
    relabel(record: RecordId, change: LabelChange) -> () = lab.labels.relabel(record, change);
    /// Writes a record's report or table. The file's extension chooses the format.
    save_report(record: RecordId, shown: ViewOptions, path: FileToWrite) -> () = lab.reports.save_report(record, None, &shown, &path);
    /// Draws a bar chart as SVG.
    bar_chart(chart: BarChart, options: MapOptions) -> String = kith_lab::bar_chart(&chart, options);
    /// Writes a bar chart as SVG or PNG.
    save_bar_chart(chart: BarChart, options: MapOptions, path: FileToWrite) -> () = lab.files.write_chart(kith_lab::bar_chart(&chart, options)?, &path);
    /// Lists the models, and describes the machine.
    list_models() -> Models = lab.models.list();
    /// Adds a model from Hugging Face, or an endpoint.
    add_model(model: NewModel) -> Models = lab.models.add_model(model);
    /// Deletes a catalogue model's download, or forgets an added model.
    remove_model(name: String) -> Models = lab.models.remove_model(&name);
    /// Chooses the model that acts or judges.
    choose_model(role: ModelRole, name: Option<String>) -> Models = lab.models.choose_model(role, name);
    /// Starts a model's download.
    download_model(name: String) -> Task = lab.models.download_model(&name);
    /// Starts measuring a model's speed.
    bench_model(name: String) -> Task = lab.models.bench_model(Some(&name), None);
    /// Tells which search service is set.
    search_provider() -> Option<SearchProvider> = lab.search.provider();
    /// Sets the search service.
    set_search_provider(provider: NewSearchProvider) -> SearchProvider = lab.search.set_provider(provider);
    /// Forgets the search service.
    turn_search_off() -> () = lab.search.turn_off();
    /// Sends one query to the search service.
    try_search(query: String) -> Vec<FoundPage> = lab.search.try_query(&query);
    /// Tells how far each background task has come.
    list_progress() -> Vec<Progress> = Ok(lab.tasks.progress());
    /// Stops a background task, and tells whether it was running.
    cancel(task: Task) -> bool = Ok(lab.tasks.cancel(&task));
} Owner options => {
    /// Checks the device, the models, the disk and the lab. It works even where the lab does not open.
    check_up() -> Vec<Checked> = kith_lab::check_up(&options);
}}
