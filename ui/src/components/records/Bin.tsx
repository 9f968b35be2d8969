import type { UseQueryResult } from "@tanstack/react-query";
import { ArchiveRestore, Trash2 } from "lucide-react";
import { useState } from "react";
import type { RecordId } from "../../api/generated";
import { useText } from "../../i18n";
import { Button } from "../Button";
import { Dialog } from "../Dialog";
import { Pending } from "../Placeholder";
import { useRelabel } from "./useRelabel";

interface Props<T> {
  removed: UseQueryResult<T[]>;
  heading: (record: T) => string;
}

/** For the footer of a list: opens its removed records, to restore them. */
export function Bin<T extends { id: RecordId }>({ removed, heading }: Props<T>) {
  const { records } = useText();
  const [isOpen, setOpen] = useState(false);
  const count = removed.data?.length ?? 0;
  return (
    <>
      <Button variant="quiet" icon={Trash2} onClick={() => setOpen(true)}>
        {records.bin}
        {count > 0 && <span className="chip">{count}</span>}
      </Button>
      {isOpen && (
        <Dialog title={records.bin} description={records.binLead} onClose={() => setOpen(false)}>
          {!removed.data && <Pending query={removed} />}
          {removed.data?.length === 0 && <p className="hint">{records.binEmpty}</p>}
          {count > 0 && (
            <ul className="bin">
              {removed.data?.map((record) => (
                <Removed key={record.id} id={record.id} name={heading(record)} />
              ))}
            </ul>
          )}
        </Dialog>
      )}
    </>
  );
}

function Removed({ id, name }: { id: RecordId; name: string }) {
  const { records } = useText();
  const relabel = useRelabel(id);
  return (
    <li className="row">
      <span className="record-id hint">{id}</span>
      <span className="grow clamp">{name}</span>
      <Button
        icon={ArchiveRestore}
        aria-label={records.restoreOne(id)}
        disabled={relabel.isPending}
        onClick={() => relabel.mutate([{ kind: "restore" }])}
      >
        {records.restore}
      </Button>
    </li>
  );
}
