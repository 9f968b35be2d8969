//! What a network adds to a run's charts, report and data.

use kith_core::{
    base::{
        ids::{PostId, RunId},
        language::{Language, shortened, single_spaced},
    },
    persona::groups::groups_of,
    record::{
        network::{DecisionKind, FeedKind, Network},
        run::Plan,
        turn::Turn,
    },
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
    (plan, network): (&Plan, &Network),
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
    let hundredths = |amount: Option<f64>| or_dash(amount.map(|amount| format!("{amount:.2}")));
    let rounds = spread.rounds.iter().map(|figures| {
        let cells = [
            figures.reach.to_string(),
            figures.depth.to_string(),
            hundredths(figures.agreement),
            hundredths(figures.polarisation),
            hundredths(figures.exposure),
            figures.decided.to_string(),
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
            (say("Posted by", "发布者"), or_dash(plan.posts[0].author.clone())),
            (say("Feed", "信息流"), feed_name(network.feed, language)),
            (say("Share of visits with writing", "发言的访问占比"), whole_percent(Some(network.speaking))),
            (
                say("Decisions", "决定方式"),
                if network.decision == DecisionKind::Quick {
                    say("quick", "快速")
                } else {
                    say("full", "完整")
                },
            ),
            (say("Follows at the start", "起初的关注数"), network.follows.len().to_string()),
            (
                say("Follows begun and ended", "新增和取消的关注"),
                format!("+{} / −{}", spread.followed.len(), spread.unfollowed.len()),
            ),
        ]),
        Block::Subheading(say("The network", "关注网络")),
        Block::Text(say(
            "Each dot is a person, coloured by their stance on the post's claim. A pale blue or orange marks those who met that claim only in other posts.",
            "每个点是一个人，颜色表示其对帖子主张的立场。浅蓝或浅橙色的人只在别的帖子里接触过这一主张。",
        )),
        drawn(None)?,
        Block::Subheading(say("Its cascade", "传播树")),
        Block::Text(say(
            "The post starts at the top left. Each dot is a reader, and each share leads one step to the right.",
            "帖子从左上角出发。每个点是一位读者，每转发一次就向右一步。",
        )),
        Block::Chart(chart::network::cascade(&spread, &chart_options(None, language))?),
        Block::Heading(say("Over the rounds", "逐轮变化")),
        Block::Text(say(
            "Reach counts the post's readers, and depth is its longest chain of steps. Agreement is the mean chance of agreeing among those who have met its claim. Polarisation is 0 if they are all alike, and 1 for two equal camps that are sure. Exposure is the share of the round's messages that their readers disagreed with, of all that they took a side on.",
            "触达人数是读过帖子的人数，传播深度是最长的传播链。平均赞同概率只计接触过该主张的人。他们看法一致时极化程度为 0，分成人数相等且立场坚定的两派时为 1。接触对立观点是指本轮读者有立场的消息中，读者反对的比例。",
        )),
        table(
            [say("Round", "轮次")]
                .into_iter()
                .chain(names.clone())
                .chain([say("Have met the claim", "接触过主张")]),
            rounds,
        ),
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

fn feed_name(feed: FeedKind, language: Language) -> String {
    let (english, chinese) = match feed {
        FeedKind::Chronological => ("chronological", "按时间"),
        FeedKind::Popular => ("popular", "按热度"),
        FeedKind::Interest => ("by interest", "按兴趣"),
        FeedKind::Bridging => ("bridging", "弥合分歧"),
    };
    language.either(english, chinese).into()
}

/// How the turn's message came, and the first post's figures at the end of its round.
pub fn add_columns(fields: &mut Value, turn: &Turn, spread: &Spread) {
    let (route, figures) = (json!(turn.route), json!(spread.rounds.get(turn.round as usize - 1)));
    (fields["about"], fields["follows"], fields["unfollows"]) =
        (json!(turn.about), json!(turn.follows), json!(turn.unfollows));
    for name in ["via", "from", "share", "depth"] {
        fields[name] = route[name].clone();
    }
    for name in ["reach", "depth", "decided", "agreement", "polarisation", "exposure"] {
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
