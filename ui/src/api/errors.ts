import { translateMessage } from "../i18n/errors";
import type { Failure, FailureKind } from "./generated";

/** A command's `Failure`, in the window's language. The kind is null where Tauri itself refused the call. */
export class LabError extends Error {
  constructor(
    readonly kind: FailureKind | null,
    message: string,
  ) {
    super(message);
  }

  static from(reason: unknown): LabError {
    if (isFailure(reason)) return new LabError(reason.kind, translateMessage(reason.message));
    return new LabError(null, reason instanceof Error ? reason.message : String(reason));
  }
}

export function isConflict(error: Error | null): boolean {
  return error instanceof LabError && error.kind === "conflict";
}

/** The job was cancelled, or a newer one took its place. */
export function isStopped(error: Error | null): boolean {
  return error instanceof LabError && error.kind === "stopped";
}

function isFailure(reason: unknown): reason is Failure {
  return typeof reason === "object" && reason !== null && "kind" in reason && "message" in reason;
}
