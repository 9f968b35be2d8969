const en = {
  title: "Rater links",
  lead: "A link opens one rater's blind deck in any browser, also on a phone, and their ratings come straight into this lab.",
  needsServer: "It works while “kith serve” runs on this lab.",
  add: "Make a link",
  address: "The server's address, as the rater reaches it",
  badAddress: "Enter an address that starts with http:// or https://.",
  loopback: "This address works only on this computer, or through a tunnel. A phone needs the server's public one.",
  replaces: (rater: string) => `${rater} has a link already, which will stop working. Their ratings stay.`,
  linkFor: (rater: string) => `The link for ${rater}`,
  shownOnce: "Copy it now, since it is shown only this once. Whoever has it can rate under this name.",
  link: "Link",
  done: "Done",
  made: (when: string) => `Made ${when}`,
  withdraw: "Withdraw",
  withdrawFrom: (rater: string) => `Withdraw ${rater}'s link`,
  withdrawText: "It stops working at once. Their ratings stay, and a new link lets them go on.",
};

const zh: typeof en = {
  title: "评分链接",
  lead: "每个链接只打开一位评分者的盲评题目，任何浏览器（包括手机）都能用，评分会直接存入这个实验室。",
  needsServer: "需要对这个实验室运行“kith serve”。",
  add: "生成链接",
  address: "服务器地址（评分者访问时所用）",
  badAddress: "请输入以 http:// 或 https:// 开头的地址。",
  loopback: "这个地址只能在本机或通过隧道访问。手机需要使用服务器的公开地址。",
  replaces: (rater) => `${rater} 已有链接，旧链接将失效，已有评分会保留。`,
  linkFor: (rater) => `给 ${rater} 的链接`,
  shownOnce: "链接只显示这一次，请现在复制。持有它的人都能以这个名字评分。",
  link: "链接",
  done: "完成",
  made: (when) => `生成于 ${when}`,
  withdraw: "撤回",
  withdrawFrom: (rater) => `撤回 ${rater} 的链接`,
  withdrawText: "链接会立即失效。已有评分会保留，用新链接可以继续评分。",
};

export const raterLinks = { en, zh };
