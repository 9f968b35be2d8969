//! Runs: starting, steering, forking and reading them.

use kith_core::{
    agent::Question,
    base::ids::{PersonId, PostId, RunId, TurnId},
    base::language::Language,
    record::options::NewPost,
    record::post::Post,
    record::templates::Templates,
    record::turn::Call,
};
use kith_lab::api::*;

use super::{
    declare::commands,
    files::{FileToRead, FileToWrite},
};

commands! { Owner lab => {
    /// Lists the example posts.
    list_posts() -> Vec<PoolPost> = kith_lab::example_posts();
    /// Checks a run's options, and estimates its cost.
    preflight(people: Vec<PersonId>, options: RunOptions) -> Preflight = lab.planner.preflight(&lab.people.profiles(&people)?, &options);
    /// Estimates the cost of the example run.
    preflight_example(language: Language) -> Preflight = lab.examples.preflight_example(language);
    /// Starts a run, and returns at once. `open_run` tells how it goes.
    start_run(people: Vec<PersonId>, options: RunOptions) -> RunSummary = lab.player.start_run(lab.people.profiles(&people)?, options);
    /// Starts the example run.
    start_example(language: Language) -> RunSummary = lab.examples.start_example(language);
    /// Reads and checks a scenario file.
    read_scenarios(path: FileToRead) -> Scenarios = lab.scenarios.read_scenarios(&path);
    /// Estimates a scenario's cost.
    preflight_scenario(scenario: Scenario) -> Preflight = lab.planner.preflight(&scenario.people, &scenario.options);
    /// Starts a run with the profiles that are given.
    start_scenario(scenario: Scenario) -> RunSummary = lab.player.start_run(scenario.people, scenario.options);
    /// Gives the built-in prompt templates.
    built_in_templates() -> Templates = Ok(Templates::built_in());
    /// Checks prompt templates.
    check_templates(templates: Templates) -> () = kith_lab::check_templates(&templates);
    /// Tells what a knowledge folder holds.
    read_folder(folder: FileToRead) -> FolderContents = lab.knowledge.read_folder(&folder);
    /// Goes on with a run, to its end or for so many turns.
    resume_run(run: RunId, model: Option<String>, turns: Option<u32>) -> RunSummary = lab.player.resume_run(run, model.as_deref(), turns);
    /// Pauses a run, and tells whether it was running.
    pause_run(run: RunId) -> bool = lab.player.pause_run(run);
    /// Adds a post, a reply or news to a run.
    add_post(run: RunId, post: NewPost) -> Post = lab.player.add_post(run, post);
    /// Asks one of a run's people a question. The answer comes as events.
    interview(run: RunId, person: PersonId, earlier: Vec<Question>, question: String) -> Task = lab.player.interview(run, person, earlier, question);
    /// Branches a run with one change.
    fork_run(run: RunId, options: ForkOptions) -> Comparison = lab.forks.fork_run(run, options);
    /// Compares a branch with its parent.
    comparison(branch: RunId) -> Comparison = lab.forks.comparison(branch);
    /// Plays what a comparison still lacks.
    complete_comparison(branch: RunId) -> Vec<RunSummary> = lab.forks.complete_comparison(branch);
    /// Lists the runs.
    list_runs() -> Vec<RunSummary> = lab.runs.list();
    /// Searches the runs, or the removed ones.
    find_runs(search: String, removed: bool) -> Vec<RunSummary> = lab.runs.find_runs(&search, removed);
    /// Lists a run's interviews.
    list_interviews(run: RunId) -> Vec<Exchange> = lab.runs.interviews(run);
    /// Removes the interview with one person.
    remove_interview(run: RunId, person: PersonId) -> () = lab.runs.remove_interview(run, &person);
    /// Gives a run with its turns. The turns of a long run come from `turn_page`.
    open_run(run: RunId) -> RunView = lab.runs.run(run);
    /// Gives a page of a run's turns.
    turn_page(run: RunId, query: TurnQuery) -> TurnPage = lab.runs.turn_page(run, &query);
    /// Gives a turn's prompts and the model's answers.
    turn_calls(run: RunId, turn: TurnId) -> Vec<Call> = lab.runs.calls(run, turn);
    /// Writes the scenario file that plays a run again.
    save_scenario(run: RunId, path: FileToWrite) -> () = lab.scenarios.save_scenario(run, &path);
    /// Draws a chart of a run as SVG.
    chart(run: RunId, options: ChartOptions) -> String = lab.reports.chart(run, &options);
    /// Writes a chart of a run as SVG or PNG.
    save_chart(run: RunId, options: ChartOptions, path: FileToWrite) -> () = lab.reports.save_chart(run, &options, &path);
    /// Gives a network's people with their places, and who follows whom.
    network_map(run: RunId) -> NetworkMap = lab.networks.map(run);
    /// Tells how far a post has travelled.
    network_spread(run: RunId, post: PostId, round: Option<u32>) -> Spread = lab.networks.spread(run, post, round);
    /// Gives a page of a network's posts.
    network_posts(run: RunId, skip: u32, limit: u32) -> PostPage = lab.networks.posts(run, skip, limit);
}}
