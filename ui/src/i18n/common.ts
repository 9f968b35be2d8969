import { roughly } from "../lib/format";

const en = {
  cancel: "Cancel",
  close: "Close",
  copy: "Copy",
  copied: "Copied",
  copyFailed: "The clipboard refused. Select the text and copy it yourself.",
  remove: "Remove",
  save: "Save",
  retry: "Try again",
  loading: "Loading…",
  couldNotLoad: "This could not be loaded",
  notSet: "Not set",
  clear: (what: string) => `Clear ${what}`,
  wholeNumber: (min: number, max: number) => `Enter a whole number from ${min} to ${max}.`,
  languages: { en: "English", zh: "Chinese" },
  timeLeft: (seconds: number) => {
    const { count, unit } = roughly(seconds);
    return `about ${count} ${{ seconds: "s", minutes: "min", hours: "h" }[unit]} left`;
  },
  work: {
    title: "Background work",
    stages: {
      download: "Downloading",
      quantize: "Quantising",
      load: "Loading",
      index: "Indexing",
      rate: "Rating memories of",
      read: "Importing",
      draw: "Drawing profiles",
    },
    tasks: {
      run: "Running",
      interview: "Interview in",
      download: "Downloading",
      bench: "Measuring",
      import: "Importing",
      trial: "Trying a post",
      advice: "Checking a profile",
      portraits: "Drawing profiles",
    },
    thread: (run: string) => `Thread ${run}`,
    amount: (done: string, total: string) => `${done} of ${total}`,
    turns: (done: number, total: number) => `${done} of ${total} turns`,
    cancel: (what: string) => `Cancel: ${what}`,
  },
  mood: {
    dimensions: {
      pleasure: "Pleasure",
      arousal: "Arousal",
      approval: "Approval",
      anger: "Anger",
      surprise: "Surprise",
      trust: "Trust",
    },
    labels: {
      calm: "Calm",
      engaged: "Engaged",
      cheerful: "Cheerful",
      surprised: "Surprised",
      wary: "Wary",
      gloomy: "Gloomy",
      irritated: "Irritated",
      angry: "Angry",
    },
  },
};

const zh: typeof en = {
  cancel: "取消",
  close: "关闭",
  copy: "复制",
  copied: "已复制",
  copyFailed: "无法写入剪贴板，请选中文字后手动复制。",
  remove: "移除",
  save: "保存",
  retry: "重试",
  loading: "正在加载…",
  couldNotLoad: "加载失败",
  notSet: "未设置",
  clear: (what) => `清除${what}`,
  wholeNumber: (min, max) => `请输入 ${min} 到 ${max} 之间的整数。`,
  languages: { en: "英文", zh: "中文" },
  timeLeft: (seconds) => {
    const { count, unit } = roughly(seconds);
    return `约剩 ${count} ${{ seconds: "秒", minutes: "分钟", hours: "小时" }[unit]}`;
  },
  work: {
    title: "后台任务",
    stages: {
      download: "正在下载",
      quantize: "正在量化",
      load: "正在加载",
      index: "正在建立索引",
      rate: "正在评估记忆",
      read: "正在导入",
      draw: "正在生成档案",
    },
    tasks: {
      run: "正在运行",
      interview: "正在访谈",
      download: "正在下载",
      bench: "正在测速",
      import: "正在导入",
      trial: "正在试帖",
      advice: "正在检查档案",
      portraits: "正在生成档案",
    },
    thread: (run) => `讨论 ${run}`,
    amount: (done, total) => `${done}，共 ${total}`,
    turns: (done, total) => `${done} / ${total} 次行动`,
    cancel: (what) => `取消：${what}`,
  },
  mood: {
    dimensions: { pleasure: "愉悦", arousal: "激动", approval: "认同", anger: "愤怒", surprise: "惊讶", trust: "信任" },
    labels: {
      calm: "平静",
      engaged: "投入",
      cheerful: "开心",
      surprised: "惊讶",
      wary: "警惕",
      gloomy: "低落",
      irritated: "烦躁",
      angry: "生气",
    },
  },
};

export const common = { en, zh };
