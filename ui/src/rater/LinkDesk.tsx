import { Check, CloudOff, Download, LoaderCircle, Unlink } from "lucide-react";
import { useStore } from "zustand";
import { download } from "../api/browser/download";
import { isUnauthorized } from "../api/browser/http";
import type { Deck } from "../api/generated";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { Desk } from "../rating/Desk";
import { LanguageSwitch } from "../rating/LanguageSwitch";
import type { Saver } from "../rating/saver";
import { useDeskText } from "../rating/text";
import { useLeaveWarning } from "../rating/useLeaveWarning";
import { Outcome } from "./Outcome";
import { useRaterText, useReason } from "./text";

const STATES = {
  saved: [Check, "chip-good"],
  saving: [LoaderCircle, ""],
  notSaved: [CloudOff, "chip-warning"],
} as const;

/** The desk, with the truth about what the server has. */
export function LinkDesk({ deck, saver }: { deck: Deck; saver: Saver }) {
  const [text, desk] = [useRaterText(), useDeskText()];
  const { waiting, error, isStored } = useStore(saver.status);
  const reason = useReason(error);
  useLeaveWarning(waiting > 0 && !isStored);

  const saveFile = () =>
    download(new Blob([saver.answersFile(deck)], { type: "application/json" }), `kith-answers-${deck.rater}.json`);
  const toFile = (
    <Button icon={Download} onClick={saveFile}>
      {desk.saveAnswers}
    </Button>
  );
  if (isUnauthorized(error)) {
    return (
      <Outcome icon={Unlink} title={text.withdrawn} text={text.withdrawnText} note={text.withdrawnUnsent(waiting)}>
        {toFile}
      </Outcome>
    );
  }

  const state = waiting === 0 ? "saved" : error ? "notSaved" : "saving";
  const [Icon, tone] = STATES[state];
  const tools = (
    <>
      <span className={`chip save-state ${tone}`} data-state={state}>
        <Icon aria-hidden />
        {text[state]}
      </span>
      <LanguageSwitch />
    </>
  );
  const notice = error && (
    <Notice tone={isStored ? "warning" : "error"} actions={(!isStored || reason) && toFile}>
      <p>
        <strong>{text.unsent(waiting)}</strong> {isStored ? text.kept : text.notKept}
      </p>
      {reason && <p className="hint">{reason}</p>}
    </Notice>
  );
  const farewell = { saved: text.farewell, saving: text.saving, notSaved: text.farewellUnsent }[state];
  return <Desk deck={deck} onMark={saver.save} tools={tools} farewell={farewell} notice={notice} />;
}
