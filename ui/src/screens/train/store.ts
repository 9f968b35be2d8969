import { labStore } from "../../state/labStore";

interface Training {
  showing: "datasets" | "adapters";
  /** Null stands for the first. */
  dataset: string | null;
  adapter: string | null;
}

export const useTraining = labStore<Training>("train", { showing: "datasets", dataset: null, adapter: null });

export function openDataset(dataset: string): void {
  useTraining.setState({ showing: "datasets", dataset });
}

export function openAdapter(adapter: string): void {
  useTraining.setState({ showing: "adapters", adapter });
}

/** A name that the lab takes for an adapter and that none has yet. */
export function freeName(wish: string, taken: string[]): string {
  const stem = (wish.match(/[\p{L}\p{N}]+/gu) ?? ["adapter"]).join("-").slice(0, 50);
  let name = stem;
  for (let number = 2; taken.includes(name) || name === "none"; number++) name = `${stem}-${number}`;
  return name;
}
