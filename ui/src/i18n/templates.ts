const en = {
  title: "Prompt templates",
  lead: "The wording of each part of a prompt, in Jinja. A thread records the templates that it ran with.",
  edited: "edited",
  count: (parts: number) => `${parts} edited`,
  reset: "Restore this part",
  done: "Done",
  parts: {
    system: "Who the person is. It sees person.",
    example: "What an example reply answers. It sees person and post.",
    setting: "What is in mind: thread, memories and passages. The tasks quote it.",
    message: "What is being answered: text, author, addressed and news. The tasks quote it.",
    decide: "Asks whether the person agrees with the post.",
    choices: "The words for yes and no, one on each line.",
    opening: "The thought's first words. It sees decided.",
    think: "Asks for the hidden thought. It sees value and opening.",
    speak: "Asks for the reply. It sees thought, decided, story, feeling and manner.",
    interview: "Asks a private question. It sees earlier.",
    plain: "The whole task of the one-prompt agent.",
    importance: "Rates a memory. An instruction, then quotations and labels by turns. The first label is for a trifle.",
    referee: "Asks whether reply fits person, in a debate.",
  },
};

const zh: typeof en = {
  title: "提示词模板",
  lead: "提示词各部分的措辞，使用 Jinja 语法。每场讨论都会记录所用的模板。",
  edited: "已改",
  count: (parts) => `已修改 ${parts} 处`,
  reset: "恢复这一部分",
  done: "完成",
  parts: {
    system: "这个人是谁。可用 person。",
    example: "示例回复所针对的内容。可用 person 和 post。",
    setting: "心里装着的事：thread、memories 和 passages。供各项任务引用。",
    message: "正在回应的内容：text、author、addressed 和 news。供各项任务引用。",
    decide: "询问此人是否同意帖子。",
    choices: "表示是和否的词，每行一个。",
    opening: "想法的开头。可用 decided。",
    think: "请模型写出内心想法。可用 value 和 opening。",
    speak: "请模型写出回复。可用 thought、decided、story、feeling 和 manner。",
    interview: "私下提问。可用 earlier。",
    plain: "单提示词智能体的全部任务。",
    importance: "评估一段记忆。先是指令，然后引文与标签交替。第一个标签表示不重要。",
    referee: "辩论中询问 reply 是否符合 person。",
  },
};

export const templates = { en, zh };
