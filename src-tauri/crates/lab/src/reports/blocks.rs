//! The parts that several reports have.

use kith_core::{
    base::language::Language,
    persona::stance::Stance,
    record::{run::UsedModel, turn::Action},
};
use kith_eval::{chart::bars, report::page::Block, stats::Estimate};

use crate::{
    Result,
    api::{BarChart, ChartOptions, Figure, GroupShare, MapOptions, Measure, Target},
};

pub const CHART: MapOptions = MapOptions { dark: false, width: 720 };
const NO_FIGURE: &str = "–";

/// Takes the English or the Chinese.
pub fn speaker(language: Language) -> impl Fn(&str, &str) -> String + Copy {
    move |english, chinese| language.either(english, chinese).to_owned()
}

pub fn chart_options(measure: Option<Measure>, language: Language) -> ChartOptions {
    ChartOptions { measure, post: None, language, dark: CHART.dark, hues: Vec::new(), width: CHART.width }
}

pub fn chart(chart: &BarChart) -> Result<Block> {
    Ok(Block::Chart(bars::draw(chart, CHART)?))
}

pub fn table(header: impl IntoIterator<Item = String>, rows: impl IntoIterator<Item = Vec<String>>) -> Block {
    Block::Table([header.into_iter().collect()].into_iter().chain(rows).collect())
}

pub fn row(name: String, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    [name].into_iter().chain(cells).collect()
}

pub fn percent(figure: &Figure) -> String {
    written(figure, |Estimate { value, low, high }| {
        format!("{:.0}% [{:.0}, {:.0}]", 100.0 * value, 100.0 * low, 100.0 * high)
    })
}

/// A difference of two shares.
pub fn points(figure: &Figure) -> String {
    written(figure, |Estimate { value, low, high }| {
        format!("{:+.1} [{:+.1}, {:+.1}]", 100.0 * value, 100.0 * low, 100.0 * high)
    })
}

pub fn decimals(figure: &Figure) -> String {
    written(figure, |Estimate { value, low, high }| format!("{value:.2} [{low:.2}, {high:.2}]"))
}

fn written(figure: &Figure, write: fn(Estimate) -> String) -> String {
    figure.estimate.map_or(NO_FIGURE.into(), write)
}

pub fn whole_percent(share: Option<f64>) -> String {
    or_dash(share.map(|share| format!("{:.0}%", 100.0 * share)))
}

pub fn or_dash(text: Option<String>) -> String {
    text.unwrap_or(NO_FIGURE.into())
}

pub fn stance_name(stance: Stance, language: Language) -> &'static str {
    match stance {
        Stance::Agree => language.either("agrees", "赞同"),
        Stance::Neutral => language.either("neutral", "中立"),
        Stance::Disagree => language.either("disagrees", "反对"),
    }
}

pub fn action_name(action: Action, language: Language) -> &'static str {
    match action {
        Action::Reply => language.either("Reply", "回复"),
        Action::Like => language.either("Like", "点赞"),
        Action::Dislike => language.either("Dislike", "点踩"),
        Action::Share => language.either("Share", "转发"),
        Action::Ignore => language.either("Ignore", "略过"),
        Action::Post => language.either("Post", "发帖"),
    }
}

pub fn people(about: String, make_up: &[GroupShare], targets: &[Target], language: Language) -> Vec<Block> {
    let (say, whole) = (speaker(language), |share: f64| format!("{:.0}%", 100.0 * share));
    let mut blocks = vec![Block::Heading(say("People", "人物")), Block::Text(about)];
    let wanted: Vec<_> = targets
        .iter()
        .map(|target| format!("{}: {} {}", target.by, target.group, whole(target.share)))
        .collect();
    blocks.extend((!wanted.is_empty()).then(|| {
        Block::Text(say("They are weighted to these shares. ", "已按以下比例加权。") + &wanted.join(" · "))
    }));
    let described = make_up.chunk_by(|a, b| a.by == b.by).map(|groups| {
        let named = groups
            .iter()
            .map(|group| format!("{} {} ({})", group.group, whole(group.weighted_share), group.people));
        (groups[0].by.clone(), named.collect::<Vec<_>>().join(" · "))
    });
    blocks.push(Block::Facts(described.collect()));
    blocks
}

pub fn identified(models: &[UsedModel]) -> Vec<String> {
    models.iter().map(|model| format!("{} ({})", model.name, model.identity)).collect()
}

pub fn method(
    about: String,
    models: &[String],
    seed: Option<u32>,
    created: &str,
    language: Language,
) -> Vec<Block> {
    let say = speaker(language);
    let facts = [
        (say("Models", "模型"), (!models.is_empty()).then(|| models.join("\n"))),
        (say("Seed", "种子"), seed.map(|seed| seed.to_string())),
        (say("Made", "创建时间"), Some(created.into())),
        (say("Report by", "报告生成者"), Some(concat!("Kith ", env!("CARGO_PKG_VERSION")).into())),
    ];
    let facts = facts.into_iter().filter_map(|(name, value)| Some((name, value?)));
    vec![Block::Heading(say("Method", "方法")), Block::Text(about), Block::Facts(facts.collect())]
}

pub fn note(text: &str) -> Vec<Block> {
    Vec::from_iter((!text.is_empty()).then(|| Block::Text(text.into())))
}
