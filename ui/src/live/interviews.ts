// Interviews as the window shows them: what the lab has kept, the answer under way and the question being typed.

import { create } from "zustand";
import type { Answer, Event, Task } from "../api/generated";
import { taskKey } from "./reducer";

interface Exchange {
  question: string;
  answer: Answer | null;
  done: boolean;
}

interface Interview {
  exchanges: Exchange[];
  /** The question that is being typed. */
  typed: string;
}

const BLANK: Interview = { exchanges: [], typed: "" };
const useInterviews = create<Partial<Record<string, Interview>>>(() => ({}));

function update(task: Task, change: (interview: Interview) => Partial<Interview>): void {
  useInterviews.setState((all) => {
    const interview = all[taskKey(task)] ?? BLANK;
    return { [taskKey(task)]: { ...interview, ...change(interview) } };
  });
}

export function useInterview(task: Task): Interview {
  return useInterviews((all) => all[taskKey(task)] ?? BLANK);
}

export function typeQuestion(task: Task, typed: string): void {
  update(task, () => ({ typed }));
}

export function ask(task: Task, question: string): void {
  update(task, ({ exchanges }) => ({ exchanges: [...exchanges, { question, answer: null, done: false }], typed: "" }));
}

/** Takes in what the lab has kept, where that is more than the window has heard. */
export function catchUp(task: Task, kept: Omit<Exchange, "done">[]): void {
  update(task, ({ exchanges }) =>
    kept.length > exchanges.length && exchanges.every(({ done }) => done)
      ? { exchanges: kept.map(({ question, answer }) => ({ question, answer, done: true })) }
      : {},
  );
}

/** Takes back a question that will get no answer. */
export function dropQuestion(task: Task): void {
  update(task, (interview) => afterEnd(interview, true));
}

/** The same for every question whose answer may have been missed. One that the lab has kept comes back from there. */
export function dropOpenQuestions(): void {
  useInterviews.setState((all) =>
    Object.fromEntries(Object.entries(all).map(([key, interview]) => [key, interview && afterEnd(interview, true)])),
  );
}

export function clearInterview(task: Task): void {
  update(task, () => ({ exchanges: [] }));
}

export function hear(event: Event): void {
  if (event.kind === "answer") {
    update(event.task, ({ exchanges }) => ({
      exchanges: exchanges.map((open) => (open.done ? open : { ...open, answer: event.answer })),
    }));
  } else if (event.kind === "ended" && event.task.kind === "interview") {
    update(event.task, (interview) => afterEnd(interview, Boolean(event.error)));
  }
}

/** A question that got no answer goes back into the box, ahead of whatever was typed since. */
export function afterEnd({ exchanges, typed }: Interview, hasFailed: boolean): Interview {
  const isAnswered = ({ done, answer }: Exchange) => done || (!hasFailed && Boolean(answer?.text));
  const unanswered = exchanges.filter((exchange) => !isAnswered(exchange)).map(({ question }) => question);
  return {
    exchanges: exchanges.filter(isAnswered).map((exchange) => ({ ...exchange, done: true })),
    typed: [...unanswered, typed].filter(Boolean).join("\n"),
  };
}
