//! Surveys, message tests and backtests.

use kith_core::{
    base::ids::{BacktestId, MessageTestId, SurveyId},
    base::language::Language,
    record::survey::SurveyQuestion,
    record::turn::Turn,
};
use kith_lab::api::*;

use super::{
    declare::commands,
    files::{FileToRead, FileToWrite},
};

commands! { Owner lab => {
    /// Reads a survey file, and returns its questions and the warnings.
    read_questions(path: FileToRead) -> (Vec<SurveyQuestion>, Vec<String>) = kith_lab::read_questions(&path).map(|read| (read.value, read.warnings));
    /// Writes a survey file.
    save_questions(questions: Vec<SurveyQuestion>, path: FileToWrite) -> () = lab.surveys.save_questions(&questions, &path);
    /// Records a survey, and returns it with the warnings. `conduct_survey` asks it.
    add_survey(options: SurveyOptions) -> (SurveySummary, Vec<String>) = lab.surveys.add_survey(options).map(|read| (read.value, read.warnings));
    /// Records a survey again, for asking it anew.
    repeat_survey(survey: SurveyId) -> (SurveySummary, Vec<String>) = lab.surveys.repeat_survey(survey).map(|read| (read.value, read.warnings));
    /// Asks a survey's questions, and returns when all are answered.
    conduct_survey(survey: SurveyId) -> SurveySummary = lab.surveys.conduct(survey);
    /// Adds real people's answers to a survey, and returns the warnings.
    add_real_answers(survey: SurveyId, path: FileToRead) -> Vec<String> = lab.surveys.add_real_answers(survey, &path);
    /// Lists the surveys, or the removed ones.
    list_surveys(removed: bool) -> Vec<SurveySummary> = lab.surveys.list(removed);
    /// Gives a survey with its results.
    open_survey(survey: SurveyId, shown: ViewOptions) -> SurveyView = lab.surveys.survey(survey, &shown);
    /// Predicts how an audience reacts to each of several posts.
    test_messages(options: PredictOptions, shown: ViewOptions) -> MessageTestView = lab.message_tests.test_messages(options, shown);
    /// Runs a message test again.
    rerun_test(test: MessageTestId, shown: ViewOptions) -> MessageTestView = lab.message_tests.rerun_test(test, shown);
    /// Lists the message tests, or the removed ones.
    list_message_tests(removed: bool) -> Vec<MessageTestSummary> = lab.message_tests.list(removed);
    /// Gives a message test with its results.
    open_message_test(test: MessageTestId, shown: ViewOptions) -> MessageTestView = lab.message_tests.message_test(test, &shown);
    /// Writes replies that an audience might give.
    predict_replies(posts: Vec<String>, audience: Audience) -> Vec<Turn> = lab.predictions.predict_replies(posts, audience);
    /// Tests predictions on real reactions.
    backtest(options: BacktestOptions) -> StoredBacktest = lab.backtests.backtest(options);
    /// Lists the backtests.
    list_backtests() -> Vec<StoredBacktest> = lab.backtests.list();
    /// Removes a backtest.
    remove_backtest(backtest: BacktestId) -> () = lab.backtests.remove_backtest(backtest);
    /// Draws a backtest's calibration as SVG.
    calibration_chart(backtest: BacktestId, language: Language, options: MapOptions) -> String =
        lab.backtests.calibration_chart(backtest, language, options);
    /// Writes a backtest's calibration as SVG or PNG.
    save_calibration_chart(backtest: BacktestId, language: Language, options: MapOptions, path: FileToWrite) -> () =
        lab.backtests.save_calibration_chart(backtest, language, options, &path);
}}
