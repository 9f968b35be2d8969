//! A message test's report, and a record for each person and wording.

use kith_core::{
    base::{ids::MessageTestId, language::Language},
    record::turn::Action,
};
use kith_eval::report::page::{Block, Page};
use kith_formats::records::with_attributes;
use serde_json::{Map, Value, json};

use super::blocks::{self, action_name, percent, points, row, speaker, stance_name, table};
use crate::{
    Result,
    api::{Audience, MessageTestView, Reader, Split},
    people::splitting::group_name,
    predict::letter,
};

pub fn page(view: MessageTestView, language: Language) -> Result<Page> {
    let MessageTestView { summary, readers, make_up, splits, chart, answer, mut caveats, .. } = view;
    let (say, test, mut body) = (speaker(language), &summary.test, blocks::note(&summary.note));
    let (posts, letters) =
        (&test.options.posts, || (0..test.options.posts.len()).map(|place| letter(place).to_string()));
    let named = |split: &Split| {
        if split.by.is_empty() { group_name("", language) } else { format!("{}: {}", split.by, split.group) }
    };
    let of_group = |split: &Split| {
        row(named(split), [split.agree[0].n.to_string()].into_iter().chain(split.agree.iter().map(percent)))
    };
    body.extend([
        Block::Heading(answer),
        Block::Facts(chart.series.iter().cloned().zip(posts.iter().cloned()).collect()),
        Block::Subheading(say("Share that agrees, of those who take a side", "表态的人中赞同的比例")),
        blocks::chart(&chart)?,
        table(
            [String::new(), say("People", "人数")].into_iter().chain(letters()),
            splits.iter().map(of_group),
        ),
    ]);
    let less_first = || letters().skip(1).map(|letter| format!("{letter} − A"));
    if posts.len() > 1 {
        let rows = splits.iter().map(|split| row(named(split), split.differences.iter().map(points)));
        body.push(Block::Subheading(say("Differences, in percentage points", "差值（百分点）")));
        body.push(table([String::new()].into_iter().chain(less_first()), rows));
    }
    body.push(Block::Heading(say("Likely actions", "可能的行动")));
    for split in splits.iter().take(chart.rows.len()) {
        let shares = letters().zip(&split.actions).map(|(name, own)| row(name, own.values().map(percent)));
        let differences = less_first()
            .zip(&split.action_differences)
            .map(|(name, own)| row(name, own.values().map(points)));
        body.push(table(
            row(named(split), Action::ALL.map(|action| action_name(action, language).into())),
            shares.chain(differences),
        ));
    }
    let mut samples: Vec<_> =
        readers.iter().flat_map(|reader| reader.samples.iter().map(move |sample| (reader, sample))).collect();
    samples.sort_by_key(|(_, sample)| (sample.wording, stance_name(sample.stance, Language::En)));
    body.extend((!samples.is_empty()).then(|| Block::Heading(say("Sample replies", "回复示例"))));
    body.extend(samples.into_iter().map(|(reader, sample)| {
        Block::Quote {
            author: reader.predictions[0].name.clone(),
            details: [
                chart.series[sample.wording as usize].as_str(),
                stance_name(sample.stance, language),
                &say("simulated", "模拟"),
            ]
            .join(" · "),
            text: sample.reply.clone(),
        }
    }));
    let source = match &test.options.audience {
        Audience::Panel { name } => format!(" · {name}"),
        Audience::People { .. } => String::new(),
        Audience::Voters { survey, .. } => format!(" · {}", survey.name()),
    };
    let people = language
        .either(format!("People: {}{source}", summary.people), format!("人数：{}{source}", summary.people));
    body.extend(blocks::people(people, &make_up, &test.targets, language));
    let method = say(
        "Each person's chance of agreeing with each wording comes from their earlier reactions, their profile or both. A share is the weighted mean \
         of those chances, with Wilson's 95% interval. A difference is taken person by person, with Student's 95% interval.",
        "每个人赞同每种措辞的概率来自其以往的反应、档案或两者。比例是这些概率的加权平均，附 Wilson 95% 区间。差值逐人计算，附 Student 95% 区间。",
    );
    body.extend(blocks::method(
        method,
        &blocks::identified(&test.models),
        test.options.seed,
        &test.created,
        language,
    ));
    caveats.extend(test.warnings.iter().map(|warning| say("Warning: ", "注意：") + warning));
    Ok(Page {
        language,
        kind: format!("{} {}", say("Message test", "措辞测试"), summary.id),
        title: summary.name,
        statement: caveats,
        blocks: body,
    })
}

pub fn records(id: MessageTestId, readers: &[Reader]) -> Vec<Map<String, Value>> {
    let rows = readers.iter().flat_map(|reader| {
        reader.predictions.iter().enumerate().map(move |(place, found)| {
            let mut fields = json!({
                "test": id, "person": found.person, "name": found.name, "weight": reader.weight, "wording": letter(place),
                "post": found.post, "p_agree": found.p_agree, "p_disagree": found.p_disagree, "p_pass": found.p_pass,
            });
            for (action, chance) in &found.actions {
                fields[format!("p_{}", action_name(*action, Language::En).to_lowercase())] = json!(chance);
            }
            let sample = reader.samples.iter().find(|sample| sample.wording as usize == place);
            (fields["history"], fields["reply"], fields["simulated"]) = (json!(found.history), json!(sample.map(|sample| &sample.reply)), json!(true));
            (fields, found.groups.clone())
        })
    });
    with_attributes(rows.collect())
}
