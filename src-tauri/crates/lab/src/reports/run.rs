//! A run's report, its transcript, and a record for each turn.

use std::collections::{BTreeMap, BTreeSet};

use kith_core::{
    base::{
        ids::{PostId, RunId},
        language::{Language, shortened, single_spaced},
    },
    persona::groups::groups_of,
    record::{
        post::Post,
        turn::{Action, Turn},
    },
};
use kith_eval::{
    reply::Played,
    report::page::{Block, Page},
};
use kith_formats::{
    records::with_attributes,
    transcript::{Entry, markdown},
};
use serde_json::{Map, Value, json};

use super::{
    blocks::{self, action_name, row, speaker, stance_name, table},
    network,
};
use crate::{
    Result,
    api::{Measure, RunSummary},
    runs::{log::RunLog, network::NetworkService},
};

const TITLE_CHARACTERS: usize = 100;

pub fn transcript(runs: &RunLog, id: RunId, language: Language) -> Result<String> {
    let (summary, say) = (runs.summary(id)?, speaker(language));
    let RunSummary { model, seed, created, note, .. } = &summary;
    let facts = format!("{} {id} · {model} · {} {seed} · {created}", say("Run", "运行"), say("seed", "种子"));
    let notes: Vec<_> = statement(language)
        .into_iter()
        .chain([facts, note.clone()])
        .filter(|note| !note.is_empty())
        .collect();
    Ok(markdown(&title(&summary), &notes, &sections(runs, &runs.whole(id)?, language)?))
}

pub fn page(runs: &RunLog, networks: &NetworkService, id: RunId, language: Language) -> Result<Page> {
    let (summary, played, say) = (&runs.summary(id)?, runs.whole(id)?, speaker(language));
    let (plan, mut body) = (&played.plan, blocks::note(&summary.note));
    body.extend(match &plan.network {
        Some(settings) => network::findings(networks, id, (plan, settings), language)?,
        None => findings(&played, language)?,
    });
    for (heading, entries) in sections(runs, &played, language)? {
        body.push(Block::Heading(heading));
        body.extend(entries.into_iter().map(|Entry { author, details, text }| Block::Quote {
            author,
            details,
            text,
        }));
    }
    body.extend(sources(&played, language));
    let settings = json!([plan.mode, plan.order, plan.memory, plan.agent]);
    let (turns, done, planned) =
        (played.turns.len(), summary.turns_done / plan.people.len() as u32, plan.rounds);
    let settings =
        settings.as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>().join(", ");
    let method = language.either(
        format!("In each turn, a person first decides on a stance and an action, and then writes. Turns played: {turns}. Whole rounds: {done} of {planned}. Mode, order, memory and agent: {settings}. Model: {}.", summary.model),
        format!("每一回合中，人物先决定立场和行动，再写出回复。已进行 {turns} 个回合。已完成 {done} 轮，共 {planned} 轮。模式、顺序、记忆和智能体：{settings}。模型：{}。", summary.model),
    );
    body.extend(blocks::method(
        method,
        &blocks::identified(&summary.models),
        Some(summary.seed),
        &summary.created,
        language,
    ));
    Ok(Page {
        language,
        kind: format!("{} {id}", say("Run", "运行")),
        title: title(summary),
        statement: statement(language),
        blocks: body,
    })
}

fn findings(Played { plan, turns, .. }: &Played, language: Language) -> Result<Vec<Block>> {
    let (say, chart) = (speaker(language), |measure| {
        kith_eval::chart::draw(plan, turns, &blocks::chart_options(measure, language))
    });
    let people = plan.people.iter().enumerate().map(|(seat, person)| {
        let own = turns.iter().skip(seat).step_by(plan.people.len());
        let mut own = own.filter(|turn| turn.post.0 == 1).filter_map(|turn| Measure::Stance.of(turn));
        let (first, about) =
            (own.next(), Vec::from_iter(groups_of(&person.profile).into_values()).join(", "));
        let chances = [first, own.next_back().or(first)].map(blocks::whole_percent);
        row(person.profile.name().into(), [about].into_iter().chain(chances))
    });
    Ok(vec![
        Block::Heading(say("Chance of agreeing with the first post", "赞同第一条帖子的概率")),
        Block::Text(plan.posts[0].text.clone()),
        Block::Chart(chart(Some(Measure::Stance))?),
        Block::Heading(say("People", "人物")),
        table(
            [say("Name", "姓名"), String::new(), say("At first", "起初"), say("At the end", "最后")],
            people,
        ),
        Block::Subheading(say("Who answers whom", "谁回复谁")),
        Block::Chart(chart(None)?),
    ])
}

/// The documents and web pages whose passages reached somebody's prompt.
fn sources(Played { plan, turns, .. }: &Played, language: Language) -> Vec<Block> {
    let (say, mut counts) = (speaker(language), BTreeMap::<_, u32>::new());
    for file in turns.iter().flat_map(sources_of) {
        *counts.entry(file).or_default() += 1;
    }
    if counts.is_empty() {
        return Vec::new();
    }
    let rows = counts.into_iter().map(|(file, count)| row(file.into(), [count.to_string()]));
    let queries = plan.knowledge.iter().filter_map(|source| source.query.as_ref());
    let mut blocks = vec![Block::Heading(say("Sources that people consulted", "人物查阅的资料"))];
    blocks.extend(queries.map(|query| Block::Text(say("Web search: ", "网页搜索：") + query)));
    blocks.push(table([String::new(), say("Turns", "回合数")], rows));
    blocks
}

fn sources_of(turn: &Turn) -> BTreeSet<&str> {
    turn.passages.iter().map(|passage| passage.file.as_str()).collect()
}

pub fn records(
    Played { run, plan, turns }: &Played,
    networks: &NetworkService,
) -> Result<Vec<Map<String, Value>>> {
    let spread = plan.network.as_ref().map(|_| networks.spread(*run, PostId(1), None)).transpose()?;
    let has_sources = turns.iter().any(|turn| !turn.passages.is_empty());
    let record = |turn: &Turn| {
        let mut fields = json!({
            "run": turn.run, "turn": turn.id, "round": turn.round, "person": turn.person, "author": turn.author, "post": turn.post,
            "post_text": plan.post(turn.post).map(|post| &post.text), "parent": turn.parent, "to": turn.to, "action": turn.action,
            "stance": turn.stance, "p_agree": turn.p_agree, "p_agree_post": turn.p_agree_post, "reply": turn.reply,
            "thought": turn.thought, "sentiment": turn.sentiment, "mood": turn.mood_label,
        });
        for (dimension, amount) in json!(turn.mood).as_object().into_iter().flatten() {
            fields[format!("mood_{dimension}")] = amount.clone();
        }
        (fields["model"], fields["seed"], fields["simulated"]) =
            (json!(turn.model), json!(turn.seed), json!(true));
        if has_sources {
            fields["sources"] = Vec::from_iter(sources_of(turn)).join("\n").into();
        }
        spread.iter().for_each(|spread| network::add_columns(&mut fields, turn, spread));
        (fields, plan.author_of(turn.id).map(|person| groups_of(&person.profile)).unwrap_or_default())
    };
    Ok(with_attributes(turns.iter().map(record).collect()))
}

fn title(summary: &RunSummary) -> String {
    shortened(&single_spaced(summary.name.as_ref().unwrap_or(&summary.post)), TITLE_CHARACTERS)
}

fn statement(language: Language) -> Vec<String> {
    let say = speaker(language);
    vec![
        say(
            "Every reply here is simulated by a model. No real person wrote it.",
            "这里的所有回复都是模型模拟的，不是真人所写。",
        ),
        say(
            "The chances of agreeing are uncalibrated, except where a person's profile points to their real votes.",
            "赞同的概率未经校准，档案关联了本人真实投票的人除外。",
        ),
    ]
}

/// The rounds, with each post where it came, and then the interviews. Of a network, only what was written.
fn sections(
    runs: &RunLog,
    Played { run, plan, turns }: &Played,
    language: Language,
) -> Result<Vec<(String, Vec<Entry>)>> {
    let (say, mut posts) =
        (speaker(language), plan.posts.iter().filter(|post| post.id.turn().is_none()).collect::<Vec<_>>());
    posts.sort_by_key(|post| post.after);
    let mut posts = posts.into_iter().peekable();
    let posted = |post: &Post| Entry {
        author: post.author.clone().unwrap_or(say("Post", "帖子")),
        details: post
            .reply_to
            .as_ref()
            .map_or(post.id.to_string(), |answered| format!("{} → {}", post.id, answered.turn)),
        text: post.text.clone(),
    };
    let mut sections = vec![(
        say("Posts", "帖子"),
        std::iter::from_fn(|| posts.next_if(|post| post.after == 0)).map(posted).collect::<Vec<_>>(),
    )];
    for round in turns.chunk_by(|a, b| a.round == b.round) {
        let mut entries = Vec::new();
        for turn in round {
            let answered = turn.parent.and_then(|parent| plan.author_of(parent)).zip(turn.parent);
            let target = answered
                .map_or(turn.answers.unwrap_or(turn.post).to_string(), |(person, parent)| {
                    format!("{} ({parent})", person.profile.name())
                });
            let what = if turn.action == Action::Reply {
                stance_name(turn.stance, language)
            } else {
                action_name(turn.action, language)
            };
            let entry = Entry {
                author: turn.author.clone(),
                details: format!("{} → {target} · {what}", turn.id),
                text: turn.reply.clone().unwrap_or_default(),
            };
            let is_told =
                if plan.network.is_some() { turn.reply.is_some() } else { turn.action != Action::Ignore };
            entries.extend(std::iter::from_fn(|| posts.next_if(|post| post.after < turn.id.0)).map(posted));
            entries.extend(is_told.then_some(entry));
            entries.extend(std::iter::from_fn(|| posts.next_if(|post| post.after <= turn.id.0)).map(posted));
        }
        sections.push((
            language.either(format!("Round {}", round[0].round), format!("第 {} 轮", round[0].round)),
            entries,
        ));
    }
    let interviews: Vec<_> = (runs.interviews(*run)?.into_iter())
        .map(|exchange| Entry {
            author: plan
                .person(&exchange.person)
                .map_or(exchange.person.0.as_str(), |person| person.profile.name())
                .into(),
            details: exchange.question,
            text: exchange.answer.text,
        })
        .collect();
    sections.extend((!interviews.is_empty()).then(|| (say("Interviews", "访谈"), interviews)));
    Ok(sections)
}
