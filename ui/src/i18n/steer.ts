const en = {
  pause: "Pause",
  step: "Play one turn",
  postAs: "What to post",
  kinds: { user: "Post as yourself", person: "Post as one of them", news: "Break news" },
  placeholders: {
    user: "Say something. A name draws that person's attention…",
    person: "What do they post? It goes to their followers…",
    news: "What has happened? Everyone reads it next…",
  },
  yourName: "Your name",
  send: "Post",
  answer: "Reply",
  answering: (name: string, reply: string) => `Replying to ${name}: ${reply}`,
  interview: "Interview",
  interviewee: "Whom to interview",
  private: (name: string) =>
    `${name} answers as they are now, in private. The interview is kept with the thread, and does not change it.`,
  question: (name: string) => `Ask ${name}…`,
  ask: "Ask",
  remove: "Delete this interview",
  removeText: (name: string) => `Your questions to ${name} and the answers are deleted, and cannot be brought back.`,
  removeAction: "Delete",
};

const zh: typeof en = {
  pause: "暂停",
  step: "只走一步",
  postAs: "发布什么",
  kinds: { user: "以自己的身份发帖", person: "以其中一人的身份发帖", news: "发布新闻" },
  placeholders: {
    user: "说点什么，提到谁的名字就会引起谁的注意…",
    person: "此人发什么帖子？其关注者会收到…",
    news: "发生了什么？大家接下来都会读到…",
  },
  yourName: "你的名字",
  send: "发布",
  answer: "回复",
  answering: (name, reply) => `回复 ${name}：${reply}`,
  interview: "访谈",
  interviewee: "访谈对象",
  private: (name) => `${name} 以此刻的状态私下作答。访谈随讨论一起保存，但不影响讨论。`,
  question: (name) => `向 ${name} 提问…`,
  ask: "提问",
  remove: "删除这次访谈",
  removeText: (name) => `向 ${name} 提的问题和得到的回答都将删除，无法恢复。`,
  removeAction: "删除",
};

export const steer = { en, zh };
