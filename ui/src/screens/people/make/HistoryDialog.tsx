import { useQuery } from "@tanstack/react-query";
import { FileUp, History as HistoryIcon, Trash2 } from "lucide-react";
import { useState } from "react";
import type { History } from "../../../api/generated";
import { collectionsQuery, query, refresh, useCommand } from "../../../api/queries";
import { Button, IconButton } from "../../../components/Button";
import { Choice } from "../../../components/Choice";
import { Confirm, Dialog } from "../../../components/Dialog";
import { SearchBox } from "../../../components/Field";
import { Placeholder } from "../../../components/Placeholder";
import { VirtualGrid } from "../../../components/VirtualGrid";
import { useLanguage, useText } from "../../../i18n";
import { sortedByName } from "../../../lib/byName";
import { useDebounced } from "../../../lib/useDebounced";
import { usePickableRuns } from "../../../live/store";
import { beginImport } from "../../import/store";
import { PortraitReview } from "./PortraitReview";
import { closeMaker } from "./store";

/** No collection has an empty name. */
const RUNS = "";
const MAX_AUTHORS = 1000;

interface Sitter {
  key: string;
  name: string;
  detail: string;
  history: History;
}

export function HistoryDialog({ first }: { first: string | undefined }) {
  const t = useText();
  const text = t.studio.history;
  const collections = useQuery(collectionsQuery).data ?? [];
  const [chosen, setChosen] = useState(first);
  const source = chosen ?? collections.findLast(({ authors }) => authors > 0)?.name ?? RUNS;
  const [search, setSearch] = useState("");
  const [sitter, setSitter] = useState<Sitter | null>(null);
  const [isRemoving, setRemoving] = useState(false);
  const sitters = useSitters(source, useDebounced(search, 200));

  function choose(next: string | undefined) {
    setChosen(next);
    setSitter(null);
  }
  const remove = useCommand("remove_collection", {
    onSuccess: () => {
      choose(RUNS);
      refresh("list_collections");
    },
  });
  function importFile() {
    closeMaker();
    beginImport([""]);
  }

  return (
    <Dialog title={text.title} wide="full" onClose={closeMaker}>
      <div className="dialog-columns">
        <div className="sitters">
          <div className="row">
            <div className="grow">
              <Choice
                label={text.source}
                name="source"
                value={source}
                options={[...collections.map(({ name }) => [name, name] as const), [RUNS, text.runs]]}
                onValue={choose}
              />
            </div>
            <IconButton
              icon={Trash2}
              label={text.remove}
              disabled={source === RUNS || remove.isPending}
              onClick={() => setRemoving(true)}
            />
          </div>
          <SearchBox label={text.search} value={search} onValue={setSearch} />
          {sitters.length === 0 && <p className="muted">{text.nobody}</p>}
          <VirtualGrid className="grow" label={text.search} items={sitters} keyOf={({ key }) => key} rowHeight={46}>
            {(one) => (
              <button
                type="button"
                className="sitter"
                aria-current={one.key === sitter?.key}
                onClick={() => setSitter(one)}
              >
                <strong className="truncate">{one.name}</strong>
                <span className="hint truncate">{one.detail}</span>
              </button>
            )}
          </VirtualGrid>
        </div>
        {sitter ? (
          <PortraitReview key={sitter.key} history={sitter.history} />
        ) : (
          <Placeholder icon={HistoryIcon} title={text.emptyTitle} text={text.emptyText}>
            <Button icon={FileUp} onClick={importFile}>
              {t.imports.open}
            </Button>
          </Placeholder>
        )}
      </div>
      {isRemoving && (
        <Confirm
          title={t.people.removeTitle(source)}
          text={text.removeText}
          action={t.remove}
          onConfirm={() => remove.mutate({ collection: source })}
          onClose={() => setRemoving(false)}
        />
      )}
    </Dialog>
  );
}

function useSitters(collection: string, search: string): Sitter[] {
  const t = useText();
  const language = useLanguage();
  const runs = usePickableRuns();
  const authors = useQuery({
    ...query("list_authors", { collection, search, limit: MAX_AUTHORS }),
    enabled: collection !== RUNS,
    placeholderData: (before, asked) => (asked?.meta?.collection === collection ? before : undefined),
    meta: { collection },
  });
  if (collection !== RUNS) {
    return (authors.data ?? []).map(({ name, texts, votes }) => ({
      key: name,
      name,
      detail: [texts > 0 && t.imports.counts.texts(texts), votes > 0 && t.imports.counts.votes(votes)]
        .filter(Boolean)
        .join(" · "),
      history: { kind: "author", collection, author: name },
    }));
  }
  const speakers = new Map<string, { name: string; count: number }>();
  for (const { id, name } of runs.filter(({ fork }) => !fork).flatMap(({ people }) => people)) {
    speakers.set(id, { name, count: (speakers.get(id)?.count ?? 0) + 1 });
  }
  const sitters = [...speakers]
    .filter(([, { name }]) => name.toLowerCase().includes(search.trim().toLowerCase()))
    .map(([person, { name, count }]): Sitter => ({
      key: person,
      name,
      detail: t.studio.history.threads(count),
      history: { kind: "runs", person },
    }));
  return sortedByName(sitters, language);
}
