const en = {
  turns: "Turns",
  words: "Words",
  written: "Only what was written",
  person: "Whose turns",
  everyone: "Everyone",
  post: "Under which post",
  allPosts: "All posts",
  onlyPost: "Only the shown post",
  from: "From which round",
  fromRound: (round: number) => `From round ${round}`,
  none: "No turn has been played",
  noneYet: "Turns appear here as they are played.",
  noMatch: "No turn matches",
  noMatchText: "None of the turns played so far fits these filters.",
  showAll: "Show all turns",
};

const zh: typeof en = {
  turns: "行动",
  words: "关键词",
  written: "只看发言",
  person: "谁的行动",
  everyone: "所有人",
  post: "哪条帖子之下",
  allPosts: "所有帖子",
  onlyPost: "只看当前帖子",
  from: "从哪一轮起",
  fromRound: (round) => `从第 ${round} 轮起`,
  none: "还没有任何行动",
  noneYet: "行动发生后会显示在这里。",
  noMatch: "没有符合条件的行动",
  noMatchText: "到目前为止的行动都不符合这些筛选条件。",
  showAll: "显示所有行动",
};

export const paged = { en, zh };
