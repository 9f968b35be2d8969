const en = {
  none: "There is nothing to be for or against, so people simply react.",
  asItStands: "People are for or against the post as it stands.",
  leads: { claim: "People are for or against", options: "People choose, and those who agree hold that" },
  correct: "Correct this",
  title: "What do people take sides on?",
  lead: "The thread is played again with your correction, as a branch. This one is kept.",
  sides: "The post has",
  kinds: { claim: "One claim", options: "Two options", none: "No sides" },
  statements: { claim: "The claim", options: "The first option, as a statement" },
  replay: "Play again",
};

const zh: typeof en = {
  none: "这条帖子没有可争的观点，大家只是回应。",
  asItStands: "大家直接对帖子表态。",
  leads: { claim: "大家表态的观点是", options: "这是二选一，赞同即认为" },
  correct: "更正",
  title: "大家该对什么表态？",
  lead: "讨论会按你的更正作为分支重新进行，当前的讨论会保留。",
  sides: "这条帖子",
  kinds: { claim: "有一个观点", options: "有两个选项", none: "没有立场可选" },
  statements: { claim: "观点", options: "把前一个选项写成一句话" },
  replay: "重新进行",
};

export const claim = { en, zh };
