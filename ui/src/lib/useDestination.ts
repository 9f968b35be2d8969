import { useState } from "react";
import { IN_BROWSER, pickDestination } from "../api/transport";
import { fileName } from "./paths";

/** Where the user wants something written. A download starts with the suggested name, and a path starts empty. */
export function useDestination(suggested: string) {
  const [typed, setTyped] = useState<string | null>(null);
  /** The path that the system's dialog for saving last gave. */
  const [picked, setPicked] = useState<string | null>(null);
  async function pick(kind: string, extension: string) {
    const path = await pickDestination(fileName(suggested), { name: kind, extensions: [extension] });
    if (path !== null) setPicked(path);
    return path;
  }
  return { typed: typed ?? (IN_BROWSER ? fileName(suggested) : ""), setTyped, picked, pick };
}
