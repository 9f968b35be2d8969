import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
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
import { useDebounced } from "../../lib/useDebounced";
import { notify } from "../../state/toasts";
import { GistForm, MemoryRow } from "./MemoryRow";
import "./memories.css";

const PAGE = 100;

interface Props {
  person: PersonId;
  name: string;
  /** Offers what this run sees, beside what is carried over. */
  run?: RunId;
  onClose: () => void;
}

export function MemoryBrowser({ person, name, run, onClose }: Props) {
  const { memories: text } = useText();
  const [scope, setScope] = useState<"run" | "carried">(run ? "run" : "carried");
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const [adding, setAdding] = useState(false);
  const wanted = { person, run: scope === "run" ? (run ?? null) : null, search: useDebounced(search, 150), limit };
  const found = useQuery({ ...query("list_memories", { query: wanted }), placeholderData: keepPreviousData });
  const showAdded = () => {
    setAdding(false);
    setScope("carried");
    setSearch("");
    refresh("list_memories");
  };
  const add = useCommand("add_memories", { showsError: true, onSuccess: showAdded });
  const importFile = useMutation({
    mutationFn: async () => {
      const path = await pickFile({ name: "JSON Lines", extensions: ["jsonl", "json"] });
      if (path === null) return;
      for (const warning of await call("import_memories", { person, path })) notify("error", warning);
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
              ["carried", text.scopes.carried],
            ]}
          />
        )}
        <div className="grow">
          <SearchBox label={text.search} data-autofocus value={search} onValue={setSearch} />
        </div>
        <Button icon={FileUp} disabled={importFile.isPending} onClick={() => importFile.mutate()}>
          {text.import}
        </Button>
        <Button icon={Plus} disabled={adding} onClick={() => setAdding(true)}>
          {text.add}
        </Button>
      </div>
      <ul className="memory-list">
        {adding && (
          <li>
            <GistForm
              gist={{ topic: "", view: "", stance: null }}
              error={add.error}
              onSave={(gist) => add.mutate({ person, gists: [gist] })}
              onCancel={() => setAdding(false)}
            />
          </li>
        )}
        {!found.data && <Pending query={found} />}
        {found.data?.length === 0 && !adding && <li className="muted">{search ? text.noMatch : text.none}</li>}
        {found.data?.map((memory) => (
          <MemoryRow key={memory.id} memory={memory} />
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
