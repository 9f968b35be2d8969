// Requests to `kith serve`, with whichever token is given. Addresses are relative, so a proxy may put Kith below a path.

import type { FailureKind } from "../generated";

/** What Kith answered instead of a result. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly kind: FailureKind,
    message: string,
    /** The server asks for the request again later, and has not looked at its token. */
    readonly isPutOff: boolean,
  ) {
    super(message);
  }
}

/** Kith gave no answer. With a status, something in front of it did. */
export class Unreachable extends Error {
  constructor(readonly status?: number) {
    super("the server cannot be reached");
  }
}

export function isUnauthorized(error: unknown): boolean {
  return error instanceof Refusal && error.status === 401 && !error.isPutOff;
}

/** Nothing else can go into a header or name a WebSocket's protocol. */
export function looksLikeToken(text: string): boolean {
  return /^[\w.~-]{1,512}$/.test(text);
}

export function failureOf(status: number, body: string, retryAfter: string | null): Refusal | Unreachable {
  try {
    const { kind, message } = JSON.parse(body) as { kind?: FailureKind; message?: string };
    if (kind && message) return new Refusal(status, kind, message, retryAfter !== null);
  } catch {
    // A proxy's own page of errors.
  }
  return new Unreachable(status);
}

export type Answer = { result: unknown } | { file: Blob; name: string };

export async function post(command: string, args: object, token: string, signal?: AbortSignal): Promise<Answer> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(args), signal };
  try {
    const response = await fetch(`api/${command}`, request);
    if (!response.ok) throw failureOf(response.status, await response.text(), response.headers.get("retry-after"));
    const name = /filename\*=UTF-8''([^;]+)/i.exec(response.headers.get("content-disposition") ?? "")?.[1];
    if (name === undefined) return { result: (await response.json()) as unknown };
    return { file: await response.blob(), name: decodeURIComponent(name) };
  } catch (error) {
    throw error instanceof Refusal || error instanceof Unreachable ? error : new Unreachable();
  }
}
