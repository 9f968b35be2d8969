import { useEffect, useState } from "react";
import { Refusal } from "../api/browser/http";
import { raterPage } from "../i18n/raterPage";
import { usePreferences } from "../state/preferences";

export function useRaterText() {
  return raterPage[usePreferences((preferences) => preferences.language)];
}

/** What the server gave as its reason, if it gave one. The translations are large, so they are fetched only now. */
export function useReason(error: Error | null): string | null {
  const message = error instanceof Refusal ? error.message : null;
  const isTranslated = usePreferences(({ language }) => language !== "en") && message !== null;
  const [messages, setMessages] = useState<typeof import("../i18n/errors") | null>(null);
  useEffect(() => {
    if (isTranslated) import("../i18n/errors").then(setMessages, () => null);
  }, [isTranslated]);
  return message && (messages?.translateMessage(message) ?? message);
}
