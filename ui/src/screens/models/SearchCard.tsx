import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { FoundPage } from "../../api/generated";
import { isStopped } from "../../api/errors";
import { searchQuery, useCommand } from "../../api/queries";
import { Button } from "../../components/Button";
import { Input } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { refreshSearch } from "./actions";
import { SearchDialog, SERVICE_NAMES } from "./SearchDialog";

/** The service through which threads search the web. */
export function SearchCard() {
  const { web } = useText();
  const { data: provider, error } = useQuery(searchQuery);
  const [editing, setEditing] = useState(false);
  const turnOff = useCommand("turn_search_off", { onSuccess: refreshSearch });
  return (
    <section className="card web-search">
      <div className="row">
        <h2 className="grow">{web.title}</h2>
        <Button onClick={() => setEditing(true)}>{provider ? web.change : web.set}</Button>
        {provider && <Button onClick={() => turnOff.mutate({})}>{web.turnOff}</Button>}
      </div>
      {provider && <strong>{`${SERVICE_NAMES[provider.service]} · ${provider.address}`}</strong>}
      <p className="hint">{provider ? web.on : web.off}</p>
      {provider && <Trial key={`${provider.service} ${provider.address}`} />}
      {error && <Notice tone="error">{error.message}</Notice>}
      {editing && <SearchDialog provider={provider ?? null} onClose={() => setEditing(false)} />}
    </section>
  );
}

function Trial() {
  const { web } = useText();
  const [query, setQuery] = useState("");
  const trial = useCommand("try_search", { showsError: true });
  const form = useRef<HTMLFormElement>(null);
  // The card is the last on its screen, so the answer would come below the window's edge.
  useEffect(() => {
    if (trial.isSuccess || trial.isError) form.current?.scrollIntoView({ block: "start" });
  }, [trial.isSuccess, trial.isError]);
  return (
    <>
      <form
        ref={form}
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          trial.mutate({ query });
        }}
      >
        <Input name="query" aria-label={web.query} placeholder={web.query} value={query} onValue={setQuery} />
        <Button type="submit" disabled={query.trim() === "" || trial.isPending}>
          {web.send}
        </Button>
      </form>
      {trial.error && !isStopped(trial.error) && <Notice tone="error">{trial.error.message}</Notice>}
      {trial.data?.length === 0 && <p className="hint">{web.nothing}</p>}
      {trial.data?.map((page) => (
        <Page key={page.url} page={page} />
      ))}
    </>
  );
}

function Page({ page: { url, passages, excerpt, problem } }: { page: FoundPage }) {
  const { web } = useText();
  const facts = [url, web.passages(passages), problem && web.onlySnippet(translateMessage(problem))];
  return (
    <div>
      <p dir="auto">{excerpt}</p>
      <p className="hint">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}
