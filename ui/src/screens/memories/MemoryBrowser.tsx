import { useMutation, useQuery } from "@tanstack/react-query";
import { FileUp, Plus } from "lucide-react";
import { useState } from "react";
import type { PersonId, RunId } from "../../api/generated";
import { query, refresh, useCommand } from "../../api/queries";
import { call, pickFile } from "../../api/transport";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { SearchBox } from "../../components/Field";
import { Pending } from "../../components/Placeholder";
import { Segmented } from "../../components/Segmented";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { useDebounced } from "../../lib/useDebounced";
import { notify } from "../../state/toasts";
import { MemoryForm, MemoryRow } from "./MemoryRow";
import "./memories.css";

const PAGE = 100;

interface Props {
  person: PersonId;
  name: string;
  /** Offers what this run sees, which cannot be changed, beside what later runs may recall. */
  run?: RunId;
  onClose: () => void;
}

export function MemoryBrowser({ person, name, run, onClose }: Props) {
  const { memories: text } = useText();
  const [scope, setScope] = useState<"run" | "own">(run ? "run" : "own");
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const [adding, setAdding] = useState(false);
  const wanted = { person, run: scope === "run" ? (run ?? null) : null, search: useDebounced(search, 150), limit };
  const found = useQuery({
    ...query("list_memories", { query: wanted }),
    placeholderData: (before, asked) => (asked?.meta?.scope === scope ? before : undefined),
    meta: { scope },
  });
  const isEditable = scope === "own";
  const showAdded = () => {
    setAdding(false);
    setSearch("");
    refresh("list_memories");
  };
  const add = useCommand("add_memories", { showsError: true, onSuccess: showAdded });
  const importFile = useMutation({
    mutationFn: async () => {
      const path = await pickFile({ name: "JSON Lines", extensions: ["jsonl", "json"] });
      if (path === null) return;
      for (const warning of await call("import_memories", { person, path })) notify("error", translateMessage(warning));
      showAdded();
    },
  });

  return (
    <Dialog title={text.title(name)} description={text.scopeHints[scope]} wide onClose={onClose}>
      <div className="row">
        {run && (
          <Segmented
            label={text.scope}
            value={scope}
            onValue={setScope}
            options={[
              ["run", text.scopes.run],
              ["own", text.scopes.own],
            ]}
          />
        )}
        <div className="grow">
          <SearchBox label={text.search} data-autofocus value={search} onValue={setSearch} />
        </div>
        {isEditable && (
          <>
            <Button icon={FileUp} disabled={importFile.isPending} onClick={() => importFile.mutate()}>
              {text.import}
            </Button>
            <Button icon={Plus} disabled={adding} onClick={() => setAdding(true)}>
              {text.add}
            </Button>
          </>
        )}
      </div>
      <ul className="memory-list" tabIndex={isEditable ? undefined : 0}>
        {adding && isEditable && (
          <li>
            <MemoryForm
              content={{ topic: "", view: "", stance: null }}
              error={add.error}
              onSave={(content) => add.mutate({ person, contents: [content] })}
              onCancel={() => setAdding(false)}
            />
          </li>
        )}
        {!found.data && <Pending query={found} />}
        {found.data?.length === 0 && !(adding && isEditable) && (
          <li className="muted">{search ? text.noMatch : text.none}</li>
        )}
        {found.data?.map((memory) => (
          <MemoryRow key={memory.id} memory={memory} isEditable={isEditable} />
        ))}
        {found.data?.length === limit && (
          <li>
            <Button onClick={() => setLimit(limit + PAGE)}>{text.more}</Button>
          </li>
        )}
      </ul>
    </Dialog>
  );
}
