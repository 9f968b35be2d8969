const en = {
  label: "Rename or add a note",
  labelTitle: "Name and note",
  name: "Name",
  nameHint: "Leave it empty to go back to the name that it began with.",
  note: "Note",
  remove: "Move to the bin",
  removed: (id: string) => `${id} is in the bin.`,
  undo: "Undo",
  bin: "Bin",
  binLead: "What is here is hidden from the lists. Nothing of it has been deleted.",
  binEmpty: "The bin is empty.",
  restore: "Restore",
  restoreOne: (id: string) => `Restore ${id}`,
  export: "Export",
  formats: { html: "Report (HTML)", csv: "Data (CSV)", md: "Transcript (Markdown)", jsonl: "Data (JSON Lines)", graphml: "Network (GraphML)" },
  splitBy: (attribute: string) => `The report is split by ${attribute}.`,
};

const zh: typeof en = {
  label: "重命名或添加备注",
  labelTitle: "名称和备注",
  name: "名称",
  nameHint: "留空则恢复最初的名称。",
  note: "备注",
  remove: "移到回收站",
  removed: (id) => `${id} 已移到回收站。`,
  undo: "撤销",
  bin: "回收站",
  binLead: "这里的内容只是不再列出，并未删除。",
  binEmpty: "回收站是空的。",
  restore: "恢复",
  restoreOne: (id) => `恢复 ${id}`,
  export: "导出",
  formats: { html: "报告（HTML）", csv: "数据（CSV）", md: "讨论记录（Markdown）", jsonl: "数据（JSON Lines）", graphml: "关注网络（GraphML）" },
  splitBy: (attribute) => `报告按“${attribute}”分组。`,
};

export const records = { en, zh };
