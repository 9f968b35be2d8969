//! Evaluations and rating studies.

use kith_core::{
    base::ids::{EvaluationId, ReferenceId, RunId, StudyId},
    base::language::Language,
    dataset::reference::StoredReference,
};
use kith_lab::api::*;

use super::{
    declare::commands,
    files::{FileToRead, FileToWrite},
};

commands! { Owner lab => {
    /// Has the judge score the replies in a file.
    judge_file(path: FileToRead, options: JudgeOptions, language: Language) -> JudgedFile = lab.judge.judge_file(&path, options, language);
    /// Evaluates runs.
    evaluate(options: EvaluationOptions) -> EvaluationSummary = lab.evaluations.evaluate(options);
    /// Lists the evaluations.
    list_evaluations() -> Vec<EvaluationSummary> = lab.evaluations.list();
    /// Gives an evaluation with its figures.
    open_evaluation(evaluation: EvaluationId, language: Language) -> EvaluationView = lab.evaluations.evaluation(evaluation, language);
    /// Removes an evaluation.
    remove_evaluation(evaluation: EvaluationId) -> () = lab.evaluations.remove_evaluation(evaluation);
    /// Writes an evaluation's report or table.
    export_evaluation(evaluation: EvaluationId, language: Language, path: FileToWrite) -> () =
        lab.evaluations.export_evaluation(evaluation, language, &path);
    /// Draws one of an evaluation's figures as SVG.
    figure_chart(evaluation: EvaluationId, options: FigureOptions) -> String = lab.evaluations.figure_chart(evaluation, options);
    /// Writes one of an evaluation's figures as SVG or PNG.
    save_figure_chart(evaluation: EvaluationId, options: FigureOptions, path: FileToWrite) -> () =
        lab.evaluations.save_figure_chart(evaluation, options, &path);
    /// Plays a run again with a remedy that an evaluation suggests.
    rerun_with(run: RunId, remedy: Remedy) -> RunSummary = lab.evaluations.rerun_with(run, remedy);
    /// Lists the reference replies.
    list_references() -> Vec<StoredReference> = lab.references.list(None);
    /// Adds reference replies.
    add_references(source: ReferenceSource) -> Vec<StoredReference> = lab.references.add_references(source);
    /// Removes a reference reply.
    remove_reference(reference: ReferenceId) -> () = lab.references.remove_reference(reference);
    /// Lists the rating studies.
    list_studies() -> Vec<StudySummary> = lab.studies.list();
    /// Draws a rating study from runs.
    add_study(options: StudyOptions) -> StudySummary = lab.studies.add_study(options);
    /// Deletes a study with its ratings and links.
    remove_study(study: StudyId) -> () = lab.studies.remove_study(study);
    /// Gives a rater's deck, with their ratings so far.
    deal(study: StudyId, rater: String) -> Deck = lab.studies.deck(study, &rater);
    /// Saves a rater's ratings, and tells how many were new or newer.
    rate(study: StudyId, rater: String, scripted: bool, marks: Vec<Mark>) -> u32 = lab.studies.rate(study, &rater, scripted, marks);
    /// Makes a rater's link, in place of any earlier one.
    add_rater_link(study: StudyId, rater: String) -> NewRaterLink = lab.rater_links.add_link(study, &rater);
    /// Lists a study's rater links, without their tokens.
    list_rater_links(study: StudyId) -> Vec<RaterLink> = lab.rater_links.links(study);
    /// Withdraws a rater's link, and keeps their ratings.
    withdraw_rater_link(study: StudyId, rater: String) -> () = lab.rater_links.withdraw_link(study, &rater);
    /// Writes the page in which one rater rates offline.
    save_rating_page(study: StudyId, rater: String, path: FileToWrite) -> () = lab.studies.save_rating_page(study, &rater, crate::bundle::desk()?, &path);
    /// Writes ratings that could not be saved, as a file of answers.
    save_answers(answers: String, path: FileToWrite) -> () = lab.studies.save_answers(&answers, &path);
    /// Takes in a file of answers.
    import_answers(path: FileToRead) -> Vec<ImportedAnswers> = lab.studies.import_answers(&path).map(|read| read.value);
    /// Has the judge score a study's items.
    judge_study(study: StudyId, options: JudgeOptions) -> () = lab.studies.judge_study(study, options);
    /// Tells what the raters found, and how far they agree.
    study_results(study: StudyId, scripted: bool) -> StudyResults = lab.studies.study_results(study, scripted);
    /// Writes the replies that raters rewrote.
    save_rewrites(study: StudyId, path: FileToWrite) -> () = lab.studies.save_rewrites(study, &path);
}}
