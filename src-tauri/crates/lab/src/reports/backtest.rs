//! A backtest's report, and a record for each predictor and measure.

use kith_core::base::language::Language;
use kith_eval::{
    backtest::Scores,
    chart::calibration,
    report::page::{Block, Page},
};
use kith_predict::baselines::Predictor;
use serde_json::{Map, Value, json};

use super::blocks::{self, CHART, decimals, or_dash, row, speaker, table};
use crate::{
    Result,
    api::{Backtest, BarChart, Figure, Holdout, Standings, StoredBacktest},
};

pub fn page(StoredBacktest { id, backtest }: StoredBacktest, language: Language) -> Result<Page> {
    let (Backtest { options, created, standings, model_labelled, encoders, replies, warnings }, say) =
        (backtest, speaker(language));
    let Standings { votes, people, posts, scores, calibration } = &standings;
    let name = |scores: &Scores| predictor_name(scores.predictor, language).to_owned();
    let area = say("Same-post AUC", "同帖 AUC");
    let chart = BarChart {
        series: vec![area.clone()],
        rows: scores.iter().map(|own| (name(own), vec![own.same_post_auc])).collect(),
    };
    let header = [
        String::new(),
        say("Accuracy", "准确率"),
        "MCC".into(),
        area.clone(),
        say("Brier score", "Brier 分数"),
        say("Kith's AUC less this", "Kith 的 AUC 高出"),
    ];
    let rows = scores
        .iter()
        .map(|own| row(name(own), measures(own).map(|(_, figure)| or_dash(figure.as_ref().map(decimals)))));
    let mut body = vec![
        Block::Heading(say(
            "How well are held-out real reactions predicted?",
            "留出的真实反应预测得有多准？",
        )),
        table(header, rows),
        Block::Subheading(area),
        Block::Text(say(
            "Of two people shown one post, this is how often the one who agreed was given the higher chance. Guessing gives 50%.",
            "两个人看到同一条帖子时，赞同的一方被给予更高概率的频率。随机猜测为 50%。",
        )),
        blocks::chart(&chart)?,
        Block::Heading(say("Calibration", "校准")),
        Block::Chart(calibration::draw(calibration, language, CHART)?),
    ];
    if let Some(test) = &replies {
        let figures = [
            (say("As them", "本人"), test.own),
            (say("As another", "他人"), test.wrong),
            (say("Difference", "差值"), test.difference),
        ];
        body.push(Block::Heading(say(
            "Likeness of real and simulated replies",
            "真实回复与模拟回复的相似度",
        )));
        body.push(Block::Facts(
            figures
                .map(|(name, figure)| (name, decimals(&figure)))
                .into_iter()
                .chain([(say("Model", "模型"), test.model.clone())])
                .collect(),
        ));
        for pair in &test.pairs {
            let quotes = [(say("Real", "真实"), &pair.real), (say("Simulated", "模拟"), &pair.predicted)];
            body.push(Block::Subheading(pair.post.clone()));
            body.extend(quotes.map(|(author, text)| Block::Quote {
                author,
                details: String::new(),
                text: text.clone(),
            }));
        }
    }
    let held_out = match options.by {
        Holdout::Post => say("whole posts", "整条帖子"),
        Holdout::Vote => say("single votes", "单张投票"),
        Holdout::Time => say("the latest votes", "最新的投票"),
    };
    let method = language.either(
        format!("Kith held out {held_out}, and predicted them from the rest: {votes} votes by {people} people on {posts} posts. Brackets hold 95% intervals from resampling people and posts together."),
        format!("Kith 留出{held_out}，并用其余数据来预测：{people} 人对 {posts} 条帖子的 {votes} 张投票。方括号内是对人和帖子同时重抽样得到的 95% 区间。"),
    );
    body.extend(blocks::method(method, &encoders, options.seed, &created, language));
    let truth = match model_labelled {
        true => say(
            "The replies are real, and their stances are model-labelled. The predictions are a model's.",
            "回复是真实的，其立场由模型标注。预测由模型给出。",
        ),
        false => say(
            "The votes are real people's. The predictions are a model's.",
            "投票来自真人。预测由模型给出。",
        ),
    };
    let calibrated = say(
        "The chances are calibrated on the reactions that were not held out.",
        "各概率依据未被留出的反应做过校准。",
    );
    let statement = [truth, calibrated]
        .into_iter()
        .chain(warnings.iter().map(|warning| say("Warning: ", "注意：") + warning))
        .collect();
    Ok(Page {
        language,
        kind: format!("{} {id}", say("Backtest", "回测")),
        title: options.survey.name(),
        statement,
        blocks: body,
    })
}

pub fn records(StoredBacktest { id, backtest }: &StoredBacktest) -> Vec<Map<String, Value>> {
    let all = backtest
        .standings
        .scores
        .iter()
        .flat_map(|scores| measures(scores).map(|(measure, figure)| (scores.predictor, measure, figure)));
    let record = |(predictor, measure, figure): (_, _, Option<Figure>)| {
        let Figure { n, estimate } = figure?;
        let [value, low, high] =
            estimate.map_or([None; 3], |found| [found.value, found.low, found.high].map(Some));
        let fields = json!({"backtest": id, "predictor": predictor, "measure": measure, "value": value, "low": low, "high": high, "votes": n});
        fields.as_object().cloned()
    };
    all.filter_map(record).collect()
}

fn measures(scores: &Scores) -> [(&'static str, Option<Figure>); 5] {
    [
        ("accuracy", Some(scores.accuracy)),
        ("mcc", Some(scores.mcc)),
        ("same_post_auc", Some(scores.same_post_auc)),
        ("brier", Some(scores.brier)),
        ("kith_ahead", scores.kith_ahead),
    ]
}

fn predictor_name(predictor: Predictor, language: Language) -> &'static str {
    match predictor {
        Predictor::Kith => "Kith",
        Predictor::Majority => language.either("Majority", "多数意见"),
        Predictor::Habit => language.either("The person's habit", "个人习惯"),
        Predictor::Popularity => language.either("The post's popularity", "帖子的支持率"),
        Predictor::Tfidf => language.either("Similar wording", "相近措辞"),
        Predictor::Collaborative => language.either("Collaborative filtering", "协同过滤"),
        Predictor::Demographics => language.either("Demographics", "人口特征"),
        Predictor::WrongPerson => language.either("Kith, with the wrong person", "Kith（换成他人）"),
    }
}
