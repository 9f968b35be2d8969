import { useQuery } from "@tanstack/react-query";
import { adaptersQuery } from "../../api/queries";
import { Choice } from "../../components/Choice";

interface Props {
  label: string;
  /** The choices that are no adapter's name. The first is the empty one. */
  others: [string, string][];
  value: string;
  onValue: (adapter: string) => void;
}

/** It shows only where there is an adapter to choose. */
export function AdapterChoice({ others, ...choice }: Props) {
  const names = useQuery(adaptersQuery).data?.flatMap(({ name, base }) => (base ? [name] : [])) ?? [];
  const offered = new Set([...names, choice.value]);
  for (const [other] of others) offered.delete(other);
  if (offered.size === 0 && !choice.value) return null;
  return (
    <Choice {...choice} name="adapter" options={[...others, ...[...offered].map((name) => [name, name] as const)]} />
  );
}
