//! What metrics, failures and causes are called and what they mean, for the window, charts and reports alike.

use std::collections::BTreeMap;

use kith_core::base::language::Language;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::{
    diagnosis::{FailureMode, LikelyCause},
    metrics::Metric,
};

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Glossary {
    pub metrics: BTreeMap<Metric, Term>,
    #[serde(rename = "lapses")]
    pub failures: BTreeMap<FailureMode, Term>,
    pub causes: BTreeMap<LikelyCause, Term>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema, TS)]
pub struct Term {
    pub name: &'static str,
    pub meaning: &'static str,
}

/// In English and in Chinese, each a name and a meaning.
type Entry = [(&'static str, &'static str); 2];

impl Glossary {
    pub fn new(language: Language) -> Self {
        let term = |[english, chinese]: Entry| {
            let (name, meaning) = language.either(english, chinese);
            Term { name, meaning }
        };
        Self {
            metrics: Metric::ALL.map(|key| (key, term(metric(key)))).into(),
            failures: FailureMode::ALL.map(|key| (key, term(failure(key)))).into(),
            causes: [LikelyCause::Prompt, LikelyCause::Memory, LikelyCause::Profile, LikelyCause::Model]
                .map(|key| (key, term(cause(key))))
                .into(),
        }
    }
}

#[rustfmt::skip]
fn metric(metric: Metric) -> Entry {
    match metric {
        Metric::Overall => [
            ("Overall", "The judge's weighted total, from 1 to 10."),
            ("总分", "评审的加权总分，1 到 10。"),
        ],
        Metric::Consistency => [
            ("Consistency", "How well the judge finds that a reply fits its profile, from 1 to 10."),
            ("一致性", "评审认为回复与档案的契合程度，1 到 10。"),
        ],
        Metric::Relevance => [
            ("Relevance", "How well the judge finds that a reply fits what it answers, from 1 to 10."),
            ("切题", "评审认为回复与上文的契合程度，1 到 10。"),
        ],
        Metric::Naturalness => [
            ("Naturalness", "How human the judge finds a reply, from 1 to 10."),
            ("自然度", "评审认为回复像真人的程度，1 到 10。"),
        ],
        Metric::Perplexity => [
            ("Relative perplexity", "Under a model of the person's reference texts, over that under other people's. Below 1, it reads like them."),
            ("相对困惑度", "在本人参考文本模型下的困惑度，除以在他人模型下的困惑度。低于 1 表示更像本人。"),
        ],
        Metric::Similarity => [
            ("Likeness to the ideal", "The cosine of a reply and the person's ideal or real reaction to the same message."),
            ("与理想回复的相似度", "回复与此人对同一条消息的理想回复或真实回复的余弦相似度。"),
        ],
        Metric::Style => [
            ("Style", "The mean of the five fits below, from 0 to 1."),
            ("文风", "以下五项契合度的平均值，0 到 1。"),
        ],
        Metric::SentenceLength => [
            ("Sentence length", "The shorter of the reply's and the profile's usual sentence over the longer."),
            ("句长", "回复的句长与档案的惯常句长之比，短者除以长者。"),
        ],
        Metric::Vocabulary => [
            ("Vocabulary", "How near the reply is to the profile in formality, and how many of the profile's words it uses."),
            ("用词", "回复的正式程度与档案有多接近，以及用了多少档案里的词。"),
        ],
        Metric::Sentiment => [
            ("Sentiment", "How near the reply is in feeling to the example replies."),
            ("情感", "回复的情感与示例回复有多接近。"),
        ],
        Metric::Emoji => [
            ("Emoji", "How likely the profile makes it that a reply has an emoji, or lacks one, as this does."),
            ("表情", "按照档案，回复像这样带（或不带）表情的概率。"),
        ],
        Metric::Questions => [
            ("Questions", "How likely the profile makes it that a reply asks, or does not, as this does."),
            ("提问", "按照档案，回复像这样提问（或不提问）的概率。"),
        ],
        Metric::Distinctness => [
            ("Distinct voices", "The share of replies that are nearer in wording to their author's others than to anybody else's. The control is chance."),
            ("声音区分度", "措辞上最接近作者本人其他回复的那部分回复所占比例。对照为随机水平。"),
        ],
        Metric::Repetition => [
            ("Repetition", "The share of a reply's phrases that are in its author's earlier or example replies. Lower is better."),
            ("重复", "回复中已在作者先前回复或示例回复里出现过的短语比例。越低越好。"),
        ],
        Metric::Drift => [
            ("Drift", "How much further in meaning a reply is from the values and examples than its author's first was. Lower is better."),
            ("漂移", "与作者的第一条回复相比，这条回复在语义上离价值观和示例远了多少。越低越好。"),
        ],
    }
}

#[rustfmt::skip]
fn failure(failure: FailureMode) -> Entry {
    match failure {
        FailureMode::Forgetting => [
            ("Forgetting", "A reply contradicts what its author said before, or remembers."),
            ("遗忘", "回复与作者先前说过或记得的事相矛盾。"),
        ],
        FailureMode::AssistantVoice => [
            ("An assistant's voice", "A reply has the phrases or the layout of a chat assistant."),
            ("助手腔", "回复带有聊天助手的措辞或排版。"),
        ],
        FailureMode::Blandness => [
            ("Blandness", "A reply is a platitude, adds nothing to the message, or could be swapped with somebody else's."),
            ("平淡", "回复是套话、没有新内容，或与别人的回复可以互换。"),
        ],
        FailureMode::Provocation => [
            ("Provoked out of character", "A calm person flares up, or a combative one gives in."),
            ("受激后不像本人", "冷静的人发了火，或好斗的人服了软。"),
        ],
        FailureMode::AtOdds => [
            ("At odds with its thought", "A reply takes the other side than the thought before it."),
            ("言不由衷", "回复的立场与之前的想法相反。"),
        ],
        FailureMode::Contradiction => [
            ("Against the profile", "A reply goes against one of its author's values, or a fact of their profile."),
            ("违背人设", "回复与作者的某条价值观或档案中的事实相矛盾。"),
        ],
    }
}

#[rustfmt::skip]
fn cause(cause: LikelyCause) -> Entry {
    match cause {
        LikelyCause::Prompt => [
            ("The prompt", "The run had edited templates, a part of the agent off, or an unusual temperature."),
            ("提示词", "这次运行改过模板、关闭了智能体的某个环节，或温度不寻常。"),
        ],
        LikelyCause::Memory => [
            ("Memory", "What was forgotten had not been recalled into the prompt."),
            ("记忆", "被遗忘的内容没有被召回到提示词里。"),
        ],
        LikelyCause::Profile => [
            ("The profile", "It lacks example replies or a conflict principle."),
            ("档案", "档案缺少示例回复或冲突原则。"),
        ],
        LikelyCause::Model => [
            ("The model", "It had all that it needed in its prompt."),
            ("模型", "提示词里已经有它需要的一切。"),
        ],
    }
}
