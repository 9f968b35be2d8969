// Interviews are kept here alone, and only until the window closes.

import { create } from "zustand";
import type { Answer, Event, Task } from "../api/generated";
import { taskKey } from "./reducer";

interface Exchange {
  question: string;
  answer: Answer | null;
  done: boolean;
}

const NONE: Exchange[] = [];
const useInterviews = create<Partial<Record<string, Exchange[]>>>(() => ({}));

function update(task: Task, change: (exchanges: Exchange[]) => Exchange[]): void {
  useInterviews.setState((all) => ({ [taskKey(task)]: change(all[taskKey(task)] ?? NONE) }));
}

export function useInterview(task: Task): Exchange[] {
  return useInterviews((all) => all[taskKey(task)] ?? NONE);
}

export function ask(task: Task, question: string): void {
  update(task, (exchanges) => [...exchanges, { question, answer: null, done: false }]);
}

/** Takes back a question that will get no answer. */
export function dropQuestion(task: Task): void {
  update(task, (exchanges) => exchanges.filter(({ done }) => done));
}

export function clearInterview(task: Task): void {
  update(task, () => NONE);
}

export function hear(event: Event): void {
  if (event.kind === "answer") {
    update(event.task, (exchanges) => exchanges.map((open) => (open.done ? open : { ...open, answer: event.answer })));
  } else if (event.kind === "ended" && event.task.kind === "interview") {
    const closed = (exchange: Exchange) =>
      exchange.done || (exchange.answer?.text && !event.error) ? [{ ...exchange, done: true }] : [];
    update(event.task, (exchanges) => exchanges.flatMap(closed));
  }
}
