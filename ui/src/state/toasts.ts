import { create } from "zustand";

interface Toast {
  tone: "done" | "error";
  text: string;
}

const SHOWN_MS = 5_000;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

/** An error stays until it is dismissed. */
export function notify(tone: Toast["tone"], text: string): void {
  const toast = { tone, text };
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts.filter((other) => other.text !== text), toast] }));
  if (tone === "done") setTimeout(() => dismiss(toast), SHOWN_MS);
}

export function dismiss(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }));
}
