/** A path, or a text with paths in it, without the marks that an upload's handle starts with. */
export function shownPath(text: string): string {
  return text.replace(/\bupload:[\w-]+\//g, "");
}

/** A name that every system takes for a file's. */
export function fileName(text: string): string {
  return text.replace(/[\\/:*?"<>|\p{Cc}]+/gu, "-").replace(/^[.\s]+/, "");
}
