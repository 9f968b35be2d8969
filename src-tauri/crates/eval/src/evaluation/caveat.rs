//! What limits the worth of an evaluation's figures.

use kith_core::{base::language::Language, dataset::reference::Origin};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Caveat {
    /// The inference model that chose among a reply's attempts also helps to score it.
    SameFilter,
    /// The judge wrote the replies.
    SameModel,
    MissingScores {
        count: u32,
        error: String,
    },
    /// Only in a stored evaluation: none is made without the inference model.
    NoInference,
    NoReferences,
    /// Who wrote the ideal reactions.
    Ideals {
        origins: Vec<Origin>,
    },
    /// This condition has no occasion in common with the first.
    Unpaired {
        group: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Remark {
    pub is_warning: bool,
    pub text: String,
}

impl Caveat {
    pub(crate) fn remark(&self, language: Language) -> Remark {
        let fixed = |english: &str, chinese: &str| language.either(english, chinese).to_owned();
        let text = match self {
            Self::SameFilter => fixed(
                "The inference model that filtered these replies also helps to score them, which flatters consistency.",
                "筛选这些回复的推理模型也参与了打分，一致性会因此偏高。",
            ),
            Self::SameModel => fixed("The judge is the model that wrote these replies, and may favour its own wording.", "评审就是写下这些回复的模型，可能偏爱自己的措辞。"),
            Self::MissingScores { count, error } => language.either(
                format!("Replies with a missing score, which the means leave out: {count}. The first failed because {error}."),
                format!("有 {count} 条回复缺少评分，未计入平均值。第一条的原因：{error}。"),
            ),
            Self::NoInference => fixed(
                "The inference model could not be had, so the judge is weaker and forgetting goes unseen.",
                "无法取得推理模型，因此评审较弱，也发现不了遗忘。",
            ),
            Self::NoReferences => fixed(
                "Perplexity needs reference texts of two people, beyond those that their prompts quote.",
                "计算困惑度需要至少两个人的参考文本，提示词里引用过的不算。",
            ),
            Self::Ideals { origins } => {
                let origins = origins.iter().map(|origin| match origin {
                    Origin::Typed => fixed("typed", "手动输入"),
                    Origin::Imported { source } => language.either(format!("imported from {source}"), format!("导入自 {source}")),
                    Origin::Model { model } => language.either(format!("written by the model {model}"), format!("由模型 {model} 撰写")),
                });
                let origins: Vec<_> = origins.collect();
                language.either(format!("The ideal reactions were {}.", origins.join(", or ")), format!("理想回复的来源：{}。", origins.join("；")))
            }
            Self::Unpaired { group } => language.either(
                format!("In “{group}” nobody answers a post that they answer in the first condition, so no difference can be given."),
                format!("“{group}”与第一个条件没有相同的人和帖子，因此无法给出差值。"),
            ),
        };
        Remark {
            is_warning: matches!(
                self,
                Self::MissingScores { .. } | Self::NoInference | Self::Unpaired { .. }
            ),
            text,
        }
    }
}
