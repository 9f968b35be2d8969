import { createContext, Fragment, use } from "react";
import { spansIn, type Match } from "./matches";

export const Searched = createContext<{ search: string; current: Match | undefined }>({
  search: "",
  current: undefined,
});

/** The text of a post or turn, with the matches of the thread's search marked. */
export function Highlighted({ entry, text }: { entry: string; text: string }) {
  const { search, current } = use(Searched);
  const spans = spansIn(text, search);
  return (
    <>
      {spans.map(({ start, end }, index) => (
        <Fragment key={start}>
          {text.slice(spans[index - 1]?.end ?? 0, start)}
          <mark aria-current={current?.entry === entry && current.start === start}>{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(spans.at(-1)?.end ?? 0)}
    </>
  );
}
