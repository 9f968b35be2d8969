// The owner's token. Without one, requests wait until it is given, so a restart of the server costs the page nothing.

import { create } from "zustand";
import { isUnauthorized, looksLikeToken, post } from "./http";

const KEY = "kith.token";

interface Session {
  token: string | null;
  /** The server has turned a token down, as it does after a restart. */
  wasRefused: boolean;
}

export const useSession = create<Session>(() => ({ token: null, wasRefused: false }));

/** Takes the token from the address or from another tab, now and whenever either brings one. */
export function startSession(): void {
  useSession.setState({ token: takeFromAddress() ?? stored() });
  window.addEventListener("hashchange", () => {
    const token = takeFromAddress();
    if (token) useSession.setState({ token });
  });
  window.addEventListener("storage", ({ key, newValue }) => {
    if (key === KEY) useSession.setState({ token: newValue });
  });
}

/** The token in what was pasted: either that alone, or the whole address that `kith serve` prints. */
export function tokenIn(text: string): string | null {
  const token = text.trim().split("#token=").at(-1) ?? "";
  return looksLikeToken(token) ? token : null;
}

/** Fails unless the server takes the token. */
export async function signIn(token: string): Promise<void> {
  await post("list_progress", {}, token);
  store(token);
  useSession.setState({ token, wasRefused: false });
}

/** Other tabs hear of it through the storage. */
export function signOut(): void {
  store(null);
  location.reload();
}

export function signedIn(): Promise<string> {
  return new Promise((resolve) => {
    const stop = useSession.subscribe(check);
    function check({ token }: Session) {
      if (token === null) return;
      stop();
      resolve(token);
    }
    check(useSession.getState());
  });
}

/** The server has done nothing of a request that it turns down for its token, so it is safe to send again. */
export async function authorized<T>(request: (token: string) => Promise<T>): Promise<T> {
  for (;;) {
    const token = await signedIn();
    try {
      const answer = await request(token);
      // Only now, so that a stale bookmark does not sign the other tabs out.
      if (token === fromAddress) store(token);
      return answer;
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
      giveUp(token);
    }
  }
}

/** The token that the address brought, until it is stored. */
let fromAddress: string | null = null;

function takeFromAddress(): string | null {
  if (!location.hash.startsWith("#token=")) return null;
  fromAddress = tokenIn(location.hash);
  history.replaceState(null, "", location.pathname + location.search);
  return fromAddress;
}

function giveUp(token: string): void {
  if (useSession.getState().token !== token) return;
  if (stored() === token) store(null);
  const other = stored();
  useSession.setState({ token: other === token ? null : other, wasRefused: true });
}

function stored(): string | null {
  try {
    return tokenIn(localStorage.getItem(KEY) ?? "");
  } catch {
    return null;
  }
}

function store(token: string | null): void {
  fromAddress = null;
  try {
    if (token === null) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, token);
  } catch {
    // The token then lasts as long as this page.
  }
}
