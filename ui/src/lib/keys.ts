import { useEffect, useEffectEvent } from "react";

const MAC = navigator.userAgent.includes("Mac");

/** How the platform writes Ctrl, or Command, with a key. */
export function withMod(key: string): string {
  return MAC ? `⌘${key}` : `Ctrl ${key}`;
}

/**
 * Binds keys such as "j", "Escape" and "mod+s" while the component is shown. A dialog keeps all keys to
 * itself, and so does an input method; a field keeps the ones that type, and a button keeps Enter.
 */
export function useKeys(bindings: Partial<Record<string, () => void>>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.isComposing || event.altKey) return;
    if (document.querySelector("[role=dialog], [role=alertdialog]")) return;
    const mod = MAC ? event.metaKey : event.ctrlKey;
    const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (!mod && (event.ctrlKey || event.metaKey || (typing && event.key !== "Escape"))) return;
    if (!mod && event.key === "Enter" && event.target instanceof Element && event.target.matches("button, a")) return;
    const action = bindings[mod ? `mod+${event.key}` : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}

/** For a field whose own text Ctrl Z should undo, whatever the screen does with that key. */
export function keepOwnUndo(event: {
  key: string;
  ctrlKey: boolean;
  metaKey: boolean;
  stopPropagation: () => void;
}): void {
  if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(event.key.toLowerCase())) event.stopPropagation();
}
