//! What the window may ask of the lab. Each line declares a Tauri command and its TypeScript signature.

use std::path::PathBuf;

use kith_core::{
    ids::{PersonId, RunId, TurnId},
    language::Language,
    profile::Profile,
    turn::Call,
};
use kith_lab::api::{
    ModelRole, Models, NewModel, People, Person, PoolPost, Preflight, Progress, RunOptions, RunSummary,
    RunView, Task,
};

super::declare::commands! { lab =>
    lab_folder() -> PathBuf = Ok(lab.folder().to_owned());

    list_people() -> People = lab.people();
    save_person(profile: Profile, revision: Option<String>) -> Person = lab.save_person(profile, revision.as_deref());
    remove_person(person: PersonId) -> () = lab.remove_person(&person);
    import_people(path: PathBuf) -> People = lab.import_people(&path);
    add_example_people() -> People = lab.add_example_people();
    list_posts() -> Vec<PoolPost> = kith_lab::example_posts();

    preflight(people: Vec<PersonId>, options: RunOptions) -> Preflight = lab.preflight(&lab.profiles(&people)?, &options);
    preflight_example(language: Language) -> Preflight = lab.preflight_example(language);
    start_run(people: Vec<PersonId>, options: RunOptions) -> RunSummary = lab.start_run(lab.profiles(&people)?, options);
    start_example(language: Language) -> RunSummary = lab.start_example(language);
    resume_run(run: RunId, model: Option<String>) -> RunSummary = lab.resume_run(run, model.as_deref());
    list_runs() -> Vec<RunSummary> = lab.runs();
    open_run(run: RunId) -> RunView = lab.run(run);
    turn_calls(run: RunId, turn: TurnId) -> Vec<Call> = lab.calls(run, turn);
    export_run(run: RunId, path: PathBuf) -> () = lab.export_run(run, &path);

    list_models() -> Models = lab.models();
    add_model(model: NewModel) -> Models = lab.add_model(model);
    remove_model(name: String) -> Models = lab.remove_model(&name);
    choose_model(role: ModelRole, name: Option<String>) -> Models = lab.choose_model(role, name);
    download_model(name: String) -> Task = lab.download_model(&name);
    bench_model(name: String) -> Task = lab.bench_model(Some(&name));

    list_progress() -> Vec<Progress> = Ok(lab.progress());
    cancel(task: Task) -> bool = Ok(lab.cancel(&task));
}
