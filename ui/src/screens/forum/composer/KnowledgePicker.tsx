import { useMutation, useQuery } from "@tanstack/react-query";
import { FolderOpen, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Knowledge, Person } from "../../../api/generated";
import { query } from "../../../api/queries";
import { IN_BROWSER, pickFolder } from "../../../api/transport";
import { Button, IconButton } from "../../../components/Button";
import { Input } from "../../../components/Field";
import { Notice } from "../../../components/Notice";
import { UploadField } from "../../../components/UploadField";
import { useText } from "../../../i18n";
import { translateMessage } from "../../../i18n/errors";
import { shownPath } from "../../../lib/paths";
import { Readers } from "./Readers";
import { change } from "./store";

/** The folders that people consult. `people` are those who take part. */
export function KnowledgePicker({ knowledge, people }: { knowledge: Knowledge[]; people: Person[] }) {
  const { composer, browser } = useText();
  function add(folder: string | null) {
    if (folder && knowledge.every((known) => known.folder !== folder))
      change({ knowledge: [...knowledge, { folder, people: [] }] });
  }
  return (
    <div className="field knowledge">
      <p className="hint">{composer.knowledgeHint}</p>
      {knowledge.map((source, index) => (
        <KnowledgeSource
          key={source.folder}
          source={source}
          people={people}
          inSource={(next) => change({ knowledge: next ? knowledge.with(index, next) : knowledge.toSpliced(index, 1) })}
        />
      ))}
      {IN_BROWSER ? (
        <UploadField
          label={browser.knowledgeFolder}
          name="folder"
          value=""
          onValue={add}
          pickers={[[browser.chooseFolder, pickFolder]]}
        />
      ) : (
        <FolderPath onFolder={add} />
      )}
    </div>
  );
}

function FolderPath({ onFolder }: { onFolder: (folder: string | null) => void }) {
  const { composer } = useText();
  const [typed, setTyped] = useState("");
  function add(folder: string | null) {
    setTyped("");
    onFolder(folder);
  }
  const browse = useMutation({ mutationFn: pickFolder, onSuccess: add });
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        add(typed.trim());
      }}
    >
      <Input
        name="folder"
        aria-label={composer.folder}
        placeholder={composer.folder}
        value={typed}
        onValue={setTyped}
      />
      <Button type="submit" icon={Plus} disabled={typed.trim() === ""}>
        {composer.addFolder}
      </Button>
      <Button icon={FolderOpen} onClick={() => browse.mutate()}>
        {composer.browse}
      </Button>
    </form>
  );
}

function KnowledgeSource({
  source,
  people,
  inSource,
}: {
  source: Knowledge;
  people: Person[];
  inSource: (source: Knowledge | null) => void;
}) {
  const t = useText();
  const { data, error } = useQuery({ ...query("read_folder", { folder: source.folder }), refetchOnWindowFocus: false });
  const folder = shownPath(source.folder);
  const passages = data?.files.reduce((sum, file) => sum + file.passages, 0) ?? 0;
  return (
    <div className="card source">
      <div className="row">
        <strong className="truncate" title={folder}>
          {folder}
        </strong>
        <span className="hint grow source-size">
          {data ? t.composer.sourceSize(data.files.length, passages) : !error && t.loading}
        </span>
        <IconButton icon={Trash2} label={t.people.removeRow(folder)} onClick={() => inSource(null)} />
      </div>
      <Readers people={people} readers={source.people} onReaders={(people) => inSource({ ...source, people })} />
      {error && <Notice tone="error">{error.message}</Notice>}
      {data && data.problems.length > 0 && (
        <Notice tone="warning">
          {data.problems.map((problem) => (
            <p key={problem}>{translateMessage(problem)}</p>
          ))}
        </Notice>
      )}
    </div>
  );
}
