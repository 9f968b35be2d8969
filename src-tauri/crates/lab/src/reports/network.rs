//! What a network adds to a run's charts, report and data.

use kith_core::{
    base::{
        ids::{PostId, RunId},
        language::{Language, shortened, single_spaced},
    },
    persona::groups::groups_of,
    record::{run::Plan, turn::Turn},
};
use kith_eval::{chart, report::page::Block};
use kith_formats::{network::graphml, records::with_attributes};
use serde_json::{Map, Value, json};

use super::blocks::{chart_options, or_dash, row, speaker, table, whole_percent};
use crate::{
    LabError, Result,
    api::{ChartOptions, NetworkMap, PostReach, RoundFigures, Spread, Tally},
    runs::network::NetworkService,
};

const LISTED_POSTS: u32 = 20;
const LISTED_CHARACTERS: usize = 90;

pub fn chart(networks: &NetworkService, run: RunId, rounds: u32, options: &ChartOptions) -> Result<String> {
    let spread = networks.spread(run, options.post.unwrap_or(PostId(1)), None)?;
    Ok(match options.measure {
        Some(measure) if RoundFigures::MEASURES.contains(&measure) => {
            chart::network::course(&spread, measure, rounds, options)?
        }
        Some(_) => {
            return Err(LabError::input(
                "a network has charts of reach, depth, stance, polarisation and exposure",
            ));
        }
        None => {
            let NetworkMap { places, follows } = networks.map(run)?;
            chart::network::map(&spread, &places, &spread.follows(&follows), options)?
        }
    })
}

pub fn findings(
    networks: &NetworkService,
    run: RunId,
    plan: &Plan,
    language: Language,
) -> Result<Vec<Block>> {
    let (spread, say) = (networks.spread(run, PostId(1), None)?, speaker(language));
    let drawn =
        |measure| chart(networks, run, plan.rounds, &chart_options(measure, language)).map(Block::Chart);
    let names = [
        say("Reach", "触达人数"),
        say("Depth", "传播深度"),
        say("Mean agreement", "平均赞同概率"),
        say("Polarisation", "极化程度"),
        say("Exposure to the other side", "接触对立观点"),
    ];
    let (audience, reach) =
        (plan.people.len() - usize::from(plan.posts[0].by.is_some()), spread.readers.len());
    let unreached = audience.saturating_sub(reach);
    let settings = json!(plan.network);
    let setting =
        |name: &str| settings[name].as_str().map_or_else(|| settings[name].to_string(), str::to_owned);
    let rounds = spread.rounds.iter().map(|figures| {
        let polarisation = or_dash(figures.polarisation.map(|amount| format!("{amount:.2}")));
        let cells = [
            figures.reach.to_string(),
            figures.depth.to_string(),
            whole_percent(figures.agreement),
            polarisation,
            whole_percent(figures.exposure),
        ];
        row(figures.round.to_string(), cells)
    });
    let mut blocks = vec![
        Block::Heading(say("How far the first post travelled", "第一条帖子传了多远")),
        Block::Text(say(
            "This is one run of a model, which has not been checked against a real platform. Another seed gives other figures.",
            "这只是模型的一次运行，未曾与真实平台对照。换一个种子，数字就会不同。",
        )),
        Block::Text(plan.posts[0].text.clone()),
        Block::Facts(vec![
            (say("Read it", "读过"), format!("{reach} / {audience}")),
            (say("Never saw it", "从未看到"), unreached.to_string()),
            (say("Feed", "信息流"), setting("feed")),
            (say("Share of visits with writing", "发言的访问占比"), setting("speaking")),
            (
                say("Follows begun and ended", "新增和取消的关注"),
                format!("+{} / −{}", spread.followed.len(), spread.unfollowed.len()),
            ),
        ]),
        drawn(None)?,
        Block::Subheading(say("Its cascade", "传播树")),
        Block::Chart(chart::network::cascade(&spread, &chart_options(None, language))?),
        Block::Heading(say("Over the rounds", "逐轮变化")),
        table([say("Round", "轮次")].into_iter().chain(names.clone()), rounds),
    ];
    for (name, measure) in names.iter().zip(RoundFigures::MEASURES) {
        blocks.extend([Block::Subheading(name.clone()), drawn(Some(measure))?]);
    }
    let posts = networks.posts(run, 0, LISTED_POSTS)?.posts.into_iter().map(|PostReach { post, tally }| {
        let Tally { reach, depth, likes, shares, replies, .. } = tally;
        let text = format!("{} {}", post.id, shortened(&single_spaced(&post.text), LISTED_CHARACTERS));
        row(text, [reach, depth, likes, shares, replies].map(|count| count.to_string()))
    });
    let header = [
        String::new(),
        names[0].clone(),
        names[1].clone(),
        say("Likes", "点赞"),
        say("Shares", "转发"),
        say("Replies", "回复"),
    ];
    blocks.extend([
        Block::Heading(say("Your posts, and the most read of the others", "你的帖子和阅读最多的其他帖子")),
        table(header, posts),
    ]);
    Ok(blocks)
}

/// How the turn's message came, and the first post's figures at the end of its round.
pub fn add_columns(fields: &mut Value, turn: &Turn, spread: &Spread) {
    let (route, figures) = (json!(turn.route), json!(spread.rounds.get(turn.round as usize - 1)));
    (fields["about"], fields["follows"], fields["unfollows"]) =
        (json!(turn.about), json!(turn.follows), json!(turn.unfollows));
    for name in ["via", "from", "share", "depth"] {
        fields[name] = route[name].clone();
    }
    for name in ["reach", "depth", "agreement", "polarisation", "exposure"] {
        fields[format!("round_{name}")] = figures[name].clone();
    }
}

/// Each follow that there was at the start or is at the end, and each person's part in the first post's spread.
pub fn graphml(networks: &NetworkService, run: RunId, plan: &Plan) -> Result<Vec<u8>> {
    let (NetworkMap { places, follows }, spread) =
        (networks.map(run)?, networks.spread(run, PostId(1), None)?);
    let mut readers = vec![None; places.len()];
    spread.readers.iter().for_each(|reader| readers[reader.seat as usize] = Some(reader));
    let nodes = plan.people.iter().enumerate().map(|(seat, person)| {
        let (reader, [x, y]) = (json!(readers[seat]), places[seat].map(|at| (1000.0 * f64::from(at) * 10.0).round() / 10.0));
        let fields = json!({
            "person": person.id, "label": person.profile.name(), "x": x, "y": y, "p_agree": spread.stances[seat], "reached": !reader.is_null(),
            "round": reader["round"], "via": reader["via"], "depth": reader["depth"], "action": reader["action"], "simulated": true,
        });
        (fields, groups_of(&person.profile))
    });
    let edge = |edge, at_start: bool| {
        let at_end = spread.unfollowed.binary_search(&edge).is_err();
        (
            edge,
            Map::from_iter([("at_start".to_owned(), at_start.into()), ("at_end".to_owned(), at_end.into())]),
        )
    };
    let edges: Vec<_> = follows
        .iter()
        .map(|own| edge(*own, true))
        .chain(spread.followed.iter().map(|own| edge(*own, false)))
        .collect();
    graphml::write(&with_attributes(nodes.collect()), &edges)
        .map_err(|error| LabError::Task(error.to_string()))
}
