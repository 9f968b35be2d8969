//! What a column can stand for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ColumnRole")]
#[ts(rename = "ColumnRole")]
pub enum Role {
    Ignore,
    Id,
    Text,
    Title,
    Author,
    /// The id of the text that is answered or voted on.
    Parent,
    /// The text that is answered.
    Context,
    Time,
    Likes,
    Vote,
    Name,
    Age,
    Occupation,
    Region,
    Language,
    Interests,
    About,
    Value,
    Example,
    Memory,
    Formality,
    Humor,
    ArgumentStyle,
    ConflictPrinciple,
    Length,
    Emoji,
    Hashtags,
    Slang,
    Mood,
    /// A fact without a field of its own, such as gender.
    Attribute,
}

/// Names in lower case and without separators, the likeliest first.
#[rustfmt::skip]
pub const OF_TEXTS: &[(Role, &str)] = &[
    (Role::Text, "textraw text body selftext commentbody thoughttext fulltext content reply essay comment commenttext message \
        tweet posttext post utterance response answer statement review posts texts 内容 內容 正文 文本 评论 評論 回复 回覆 帖子 发言 \
        微博正文 微博内容 评论内容 笔记内容"),
    (Role::Title, "title headline subject 标题 標題 笔记标题"),
    (Role::Author, "author speaker user username screenname authorname authorid userid participantid participant voterid \
        voter person personid respondent respondentid responseid account handle creatorhash name nickname \
        作者 用户 用戶 用户名 用户id 用户昵称 昵称 发布者 姓名"),
    (Role::Id, "idstr id commentid thoughtid messageid tweetid utteranceid postid statementid noteid 编号 评论id 微博id 笔记id"),
    (Role::Parent, "parentid replyto parent inreplyto inreplytoid inreplytostatusidstr inreplytostatusid parentcommentid \
        referencemessageid messagereferencemessageid 父评论id"),
    (Role::Context, "context questiontext question prompt parenttext 问题 原帖 源微博正文"),
    (Role::Time, "createdutc timestamp time createdat createtime created datetime createdatetime recordeddate date posted \
        postedat published 完整日期 时间 時間 日期 发布时间 评论时间"),
    (Role::Likes, "likes score likecount likedcount commentlikecount attitudescount favoritecount favorites upvotes ups \
        agrees points votes 点赞 点赞数 赞 讚 按讚數"),
    (Role::Vote, "vote stance reaction 投票 态度"),
];

#[rustfmt::skip]
pub const OF_PEOPLE: &[(Role, &str)] = &[
    (Role::Name, "realname name fullname displayname person username screenname handle nickname 姓名 名字 昵称"),
    (Role::Id, "id userid personid participantid respondentid responseid caseid respondent participant 编号 序号 受访者"),
    (Role::Age, "age 年龄 年齡"),
    (Role::Occupation, "occupation profession job jobtitle 职业 職業"),
    (Role::Region, "region location residence city country 地区 地區 城市"),
    (Role::Language, "language 语言 語言"),
    (Role::Interests, "interests interest interestedtopics hobbies topics 兴趣 興趣 爱好"),
    (Role::About, "about persona userchar description bio biography background 简介 簡介 描述"),
    (Role::Value, "values value beliefs belief opinions opinion 价值观 價值觀 信念 观点"),
    (Role::Example, "examplereplies examplereply examples example previoustweets quotes quote 示例 示例回复"),
    (Role::Memory, "memories memory longterm shortterm 记忆 記憶 经历"),
    (Role::Formality, "formality 正式程度"),
    (Role::Humor, "humor humour 幽默 幽默感"),
    (Role::ArgumentStyle, "argumentstyle style 争论风格 风格"),
    (Role::ConflictPrinciple, "conflictprinciple"),
    (Role::Length, "length 篇幅"),
    (Role::Emoji, "emoji"),
    (Role::Hashtags, "hashtags"),
    (Role::Slang, "slang catchphrases 口头禅"),
    (Role::Mood, "currentmood mood 情绪 心情"),
    (Role::Attribute, "gender sex mbti party partyid politicalparty politics ideology income householdincome education race \
        ethnicity religion maritalstatus agegroup 性别 性別 党派 收入 学历 教育程度 民族 宗教 婚姻状况 年龄段"),
];

/// Columns that are about the file or the account, or that would identify somebody, and so are no attributes.
#[rustfmt::skip]
pub const BOOKKEEPING: &str = "username simulated following followingagentidlist status progress finished duration durationinseconds \
    distributionchannel userlanguage externalreference externaldatareference weight weights ip dob contact ssn qq time date 所用时间 来源 来源详情 来自ip 权重";
/// The same, by a part of the name.
#[rustfmt::skip]
pub const BOOKKEEPING_PARTS: [&str; 30] = [
    "email", "address", "phone", "mobile", "latitude", "longitude", "firstname", "lastname", "surname", "password", "timestamp",
    "startdate", "enddate", "recordeddate", "birth", "createdat", "邮箱", "电话", "手机号", "地址", "身份证", "socialsecurity", "passport", "contactdetails", "微信号", "qq号", "联系方式", "学号", "提交", "出生",
];

impl Role {
    /// Whether a row may have several cells of it.
    pub(crate) fn repeats(self) -> bool {
        matches!(
            self,
            Self::Interests
                | Self::About
                | Self::Value
                | Self::Example
                | Self::Memory
                | Self::Slang
                | Self::Attribute
        )
    }

    pub(crate) fn belongs_to(self, contents: Contents) -> bool {
        self == Self::Ignore || names_for(contents).iter().any(|(role, _)| *role == self)
    }
}

pub(crate) fn names_for(contents: Contents) -> &'static [(Role, &'static str)] {
    if contents == Contents::People { OF_PEOPLE } else { OF_TEXTS }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Contents {
    People,
    /// Posts, replies and votes on them.
    Texts,
}
