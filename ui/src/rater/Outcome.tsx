import type { ComponentProps } from "react";
import { Placeholder } from "../components/Blank";
import { Notice } from "../components/Notice";
import { LanguageSwitch } from "../rating/LanguageSwitch";

/** The whole page, where there is nothing to rate. */
export function Outcome({ note, ...placeholder }: ComponentProps<typeof Placeholder> & { note?: string | null }) {
  return (
    <div className="outcome">
      <LanguageSwitch />
      <div role="alert">
        <Placeholder {...placeholder} />
      </div>
      {note && <Notice tone="warning">{note}</Notice>}
    </div>
  );
}
