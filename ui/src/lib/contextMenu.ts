const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range])";

/** The browser's menu offers Back and Reload. It stays only where it is needed to copy and paste. */
export function limitContextMenu(): void {
  window.addEventListener("contextmenu", (event) => {
    const { target } = event;
    if (!(target instanceof Element && (target.matches(TEXT_FIELDS) || isSelected(target)))) event.preventDefault();
  });
}

/** An element that merely contains the selection, as a pane does, does not count. */
function isSelected(element: Element): boolean {
  const selection = window.getSelection();
  if (!selection || selection.isCollapsed) return false;
  return [...element.childNodes].some((node) => node instanceof Text && selection.containsNode(node, true));
}
