import type { Entry } from "./translator";

/** Runs in network mode: their follows, posts and forks. */
// prettier-ignore
export const network: Entry[] = [
  ["run {run} is not in network mode", "讨论 {1} 不是社交网络模式"],
  ["only a run in network mode takes a network and a feed", "只有社交网络模式的讨论才能设置网络和信息流"],
  ["only a run in network mode can have that change", "只有社交网络模式的讨论才能做这项改动"],
  ["only a run in network mode can be exported as GraphML", "只有社交网络模式的讨论才能导出为 GraphML"],
  ["a network has charts of reach, depth, stance, polarisation and exposure",
    "社交网络只有触达人数、传播深度、赞同度、极化程度和接触异见这几种图表"],
  ["a network takes only one of kind, edges and follows", "网络的 kind、edges 和 follows 只能设置其中一项"],
  ["only a generated network takes a degree, and only homophily takes an attribute",
    "只有生成的网络才能设置每人关注数，只有“同类相聚”才能设置属性"],
  ["the degree must be from 1 to {MAX_DEGREE}, not {degree}", "每人关注数须在 1 到 {1} 之间，不能是 {2}"],
  ["speaking must be from 0 to 1, not {speaking}", "发言的比例须在 0 到 1 之间，不能是 {1}"],
  ["people cannot be made to post; raise the network's speaking instead", "不能强制人物发帖，请改为提高发言的比例"],
  ["nobody in this run has the attribute \"{by}\"", "这次讨论中没有人具有“{1}”这个属性"],
  ["none of these people was imported with follows of the others. Their table needs a column following, or OASIS's following_agentid_list",
    "这些人物导入时都没有带上彼此的关注关系。他们的表格需要有 following 列，或 OASIS 的 following_agentid_list 列"],
  ["none of these people was drafted from an author who replied to another of them. Draft them from a collection with `kith people draft`",
    "这些人物所依据的作者之间没有回复关系。请用 `kith people draft` 根据资料集生成人物"],
  ["it needs the columns follower and followed. Its columns are {}", "其中须有 follower 和 followed 两列。现有的列是 {*1}"],
  ["\"{id}\" is not the id of anybody in this run", "“{1}”不是这次讨论中任何人的编号"],
  ["it holds over {FOLLOWS} follows. Take a part of it", "其中的关注关系超过 {1} 条。请只取一部分"],
  ["{name} is by \"{by}\", who is not in this run", "{*1}的发帖人“{2}”不在这次讨论中"],
  ["{name} has by, about or corrects, which only a run in network mode takes",
    "{*1}带有 by、about 或 corrects，只有社交网络模式的讨论才接受这些字段"],
  ["{name} is about a post that does not come before it", "{*1}所谈论的帖子并不在它之前"],
  ["{name} is about another post, so its claim is that post's", "{*1}谈论的是另一条帖子，它的主张沿用那条帖子的主张"],
  ["{name} is your reply, so it takes no by, about or corrects", "{*1}是你的回复，不能带有 by、about 或 corrects"],
  ["post {post} is started in {started}. Fork at a later turn", "帖子 {1} 是在 {2} 才发出的。请在更晚的位置分叉"],
  ["the feed's search failed: {error}", "信息流的检索失败：{*1}"],
];
