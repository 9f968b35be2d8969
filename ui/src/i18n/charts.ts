const en = {
  title: "Charts",
  stance: "Stance",
  stanceHint: "Each person's chance of agreeing with the claim. An arrowhead marks where a reply moved them.",
  post: "Post",
  mood: "Mood",
  dimension: "Dimension",
  answers: "Who answers whom",
  answersHint: "How many replies each row's person wrote to each column's.",
  save: (chart: string) => `Save as SVG: ${chart}`,
};

const zh: typeof en = {
  title: "图表",
  stance: "立场",
  stanceHint: "每个人赞同该观点的概率。箭头标出被某条回复打动的地方。",
  post: "帖子",
  mood: "情绪",
  dimension: "维度",
  answers: "谁回复了谁",
  answersHint: "每一行的人回复每一列的人的次数。",
  save: (chart) => `另存为 SVG：${chart}`,
};

export const charts = { en, zh };
