import { create } from "zustand";

export interface Toast {
  tone: "done" | "error";
  text: string;
  /** A way to take back what it tells of. */
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 5_000;
const SHOWN_WITH_ACTION_MS = 12_000;
const AFTER_RELOAD = "kith.toast";

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

/** An error stays until it is dismissed. */
export function notify(tone: Toast["tone"], text: string, action?: Toast["action"]): void {
  const toast = { tone, text, action };
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts.filter((other) => other.text !== text), toast] }));
  if (tone === "done") setTimeout(() => dismiss(toast), action ? SHOWN_WITH_ACTION_MS : SHOWN_MS);
}

export function dismiss(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }));
}

/** Loads the page anew, and shows the toast there. */
export function reloadWith(toast: Toast): void {
  try {
    sessionStorage.setItem(AFTER_RELOAD, JSON.stringify(toast));
  } finally {
    location.reload();
  }
}

export function notifyAfterReload(): void {
  const kept = sessionStorage.getItem(AFTER_RELOAD);
  if (kept === null) return;
  sessionStorage.removeItem(AFTER_RELOAD);
  const { tone, text } = JSON.parse(kept) as Toast;
  notify(tone, text);
}
