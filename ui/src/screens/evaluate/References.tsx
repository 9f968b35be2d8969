import { useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { peopleQuery, query, refresh, useCommand } from "../../api/queries";
import { Button, IconButton } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { SearchBox } from "../../components/Field";
import { Pending } from "../../components/Placeholder";
import { useText } from "../../i18n";
import { useSortedByName } from "../../lib/byName";
import { useRuns } from "../../live/store";
import { AddReferences } from "./AddReferences";
import { OriginChip } from "./ReplyCard";

const PAGE = 50;

export function References({ onClose }: { onClose: () => void }) {
  const t = useText();
  const text = t.evaluate.references;
  const list = useQuery(query("list_references", {}));
  const [search, setSearch] = useState("");
  const [count, setCount] = useState(PAGE);
  const remove = useCommand("remove_reference", { onSuccess: () => refresh("list_references") });
  const inLab = useQuery(peopleQuery).data?.people.map(({ id, profile }) => [id, profile.core_identity.name] as const);
  const inRuns = useRuns().runs?.flatMap(({ people }) => people.map(({ id, name }) => [id, name] as const));
  const names = new Map([...(inRuns ?? []), ...(inLab ?? [])]);
  const people = useSortedByName([...names].map(([id, name]) => ({ id, name })));
  const found = list.data
    ?.filter(({ person, post, text }) =>
      `${names.get(person) ?? person} ${post ?? ""} ${text}`.toLowerCase().includes(search.trim().toLowerCase()),
    )
    .reverse();
  return (
    <Dialog wide="full" title={text.title} description={text.lead} onClose={onClose}>
      <div className="dialog-columns">
        <AddReferences people={people.map(({ id, name }) => [id, name])} />
        <div className="dialog-scroll references">
          <SearchBox label={text.search} value={search} onValue={setSearch} />
          {!found && <Pending query={list} />}
          {found?.length === 0 && <p className="muted">{text.none}</p>}
          {found?.slice(0, count).map(({ id, person, post, text, origin }) => (
            <article key={id} className="assessed">
              <header className="row">
                <strong className="truncate">{names.get(person) ?? person}</strong>
                <OriginChip origin={origin} />
                <span className="grow" />
                <IconButton icon={Trash2} label={t.remove} onClick={() => remove.mutate({ reference: id })} />
              </header>
              {post && <p className="hint clamp">{post}</p>}
              <p className="prose">{text}</p>
            </article>
          ))}
          {found && found.length > count && <Button onClick={() => setCount(count + PAGE)}>{t.evaluate.more}</Button>}
        </div>
      </div>
    </Dialog>
  );
}
