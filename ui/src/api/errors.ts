import { dictionaries } from "../i18n/dictionaries";
import { translateMessage } from "../i18n/errors";
import { usePreferences } from "../state/preferences";
import { Unreachable } from "./browser/http";
import { NotUploaded } from "./browser/uploads";
import type { Failure, FailureKind } from "./generated";

/** A command's `Failure`, in the window's language. The kind is null where the call never got to the lab. */
export class LabError extends Error {
  constructor(
    readonly kind: FailureKind | "unreachable" | null,
    message: string,
  ) {
    super(message);
  }

  static from(reason: unknown): LabError {
    const { browser } = dictionaries[usePreferences.getState().language];
    if (reason instanceof Unreachable) {
      return new LabError("unreachable", reason.status ? browser.unreachableWith(reason.status) : browser.unreachable);
    }
    if (reason instanceof NotUploaded) {
      const kind = reason.reason === "cancelled" ? "stopped" : "file";
      return new LabError(kind, browser.notUploaded[reason.reason](reason.file));
    }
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

/** The server did not answer. It may or may not have done what was asked. */
export function isUnreachable(error: unknown): boolean {
  return error instanceof LabError && error.kind === "unreachable";
}

function isFailure(reason: unknown): reason is Failure {
  return typeof reason === "object" && reason !== null && "kind" in reason && "message" in reason;
}
