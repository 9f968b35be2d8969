import { plural } from "./plural";

const en = {
  loading: "Loading…",
  retry: "Try again",
  saved: "Saved",
  saving: "Saving…",
  notSaved: "Not saved",
  unsent: (count: number) => `${plural(count, "answer")} not sent yet.`,
  kept: "Go on rating. This browser keeps your answers, and sends them as soon as it can.",
  notKept: "This browser cannot keep your answers, so leave the page open until they are sent, or save them as a file.",
  farewell: "Thank you. Every answer is saved, and you can close this page.",
  farewellUnsent: "Some answers are not sent yet. Leave this page open, or open your link again later in this browser.",
  unavailable: "The study cannot be loaded just now",
  unavailableText: "Check your connection. This page keeps trying, and none of your answers are lost.",
  withdrawn: "This link no longer works",
  withdrawnText:
    "It was withdrawn or replaced by a newer one, or it was not copied whole. Ask whoever sent it for a new link. The answers that were saved are not lost.",
  withdrawnUnsent: (count: number) =>
    `${plural(count, "answer")} could not be sent. Open a new link in this browser to try again, or save your answers and send the file.`,
  incomplete: "This link is incomplete",
  incompleteText: "Open the whole link that you were sent, with the part after the “#”.",
};

const zh: typeof en = {
  loading: "正在加载…",
  retry: "重试",
  saved: "已保存",
  saving: "正在保存…",
  notSaved: "未保存",
  unsent: (count) => `还有 ${count} 个答案未发送。`,
  kept: "请继续评分。此浏览器会保留你的答案，并尽快发送。",
  notKept: "此浏览器无法保留你的答案。发送完成前请不要关闭页面，或者把答案保存为文件。",
  farewell: "谢谢！所有答案均已保存，可以关闭此页面了。",
  farewellUnsent: "还有答案未发送。请不要关闭此页面，或稍后在此浏览器中再次打开你的链接。",
  unavailable: "暂时无法加载这项研究",
  unavailableText: "请检查网络。此页面会不断重试，你的答案不会丢失。",
  withdrawn: "此链接已失效",
  withdrawnText: "它已被撤回或被新链接取代，也可能没有复制完整。请向发送者索要新链接。已保存的答案不会丢失。",
  withdrawnUnsent: (count) => `有 ${count} 个答案未能发送。在此浏览器中打开新链接即可补发，也可以保存为文件后发回。`,
  incomplete: "此链接不完整",
  incompleteText: "请打开你收到的完整链接，包括“#”后面的部分。",
};

export const raterPage = { en, zh };
