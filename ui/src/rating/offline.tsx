// The page in a rater's HTML file. It keeps their answers in the browser, and gives them back as a file.

import "../styles/tokens.css";
import "../styles/base.css";
import "../styles/controls.css";
import "../styles/surfaces.css";
import "../styles/feedback.css";

import { Download } from "lucide-react";
import { useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import type { Deck, Mark } from "../api/generated";
import { Notice } from "../components/Notice";
import { applyPreferences } from "../state/preferences";
import { answersTo, latestOf, marksIn, readStored, withMarks, writeStored, type Answers } from "./answers";
import { Desk } from "./Desk";
import { LanguageSwitch } from "./LanguageSwitch";
import { useDeskText } from "./text";
import { useLeaveWarning } from "./useLeaveWarning";

function storageKey({ study, rater }: Deck): string {
  return `kith.answers.${study}.${rater}`;
}

/** For each card, the later of these marks and what this browser has kept, perhaps from another tab. */
function withStored(deck: Deck, marks: Mark[], scripted: boolean): Answers {
  const kept = readStored(storageKey(deck));
  return answersTo(deck, latestOf([...(kept?.marks ?? []), ...marks]), scripted || kept?.scripted === true);
}

function Page({ deck, first }: { deck: Deck; first: Answers }) {
  const desk = useDeskText();
  const [answers, setAnswers] = useState(first);
  const [isKept, setKept] = useState(true);
  const [downloaded, setDownloaded] = useState<Answers | null>(null);
  const latest = useRef(first);
  function keep(mark: Mark) {
    latest.current = withStored(deck, [...latest.current.marks, mark], latest.current.scripted);
    setAnswers(latest.current);
    setKept(writeStored(storageKey(deck), latest.current));
  }
  const isAtRisk = !isKept && downloaded !== answers;
  useLeaveWarning(isAtRisk);

  const file = `data:application/json;charset=utf-8,${encodeURIComponent(JSON.stringify(answers))}`;
  const tools = (
    <>
      <LanguageSwitch />
      <a
        className={`button button-${isAtRisk ? "primary" : "plain"}`}
        href={file}
        download={`kith-answers-${deck.rater}.json`}
        onClick={() => setDownloaded(answers)}
      >
        <Download aria-hidden />
        {desk.saveAnswers}
      </a>
    </>
  );
  return (
    <Desk
      deck={deck}
      onMark={keep}
      tools={tools}
      farewell={desk.sendBack}
      notice={!isKept && <Notice tone={isAtRisk ? "error" : "warning"}>{desk.notKept}</Notice>}
    />
  );
}

applyPreferences();
const [root, data] = ["root", "deck"].map((id) => document.getElementById(id));
if (root && data) {
  const given = JSON.parse(data.textContent) as Deck;
  const first = withStored(given, marksIn(given), navigator.webdriver);
  createRoot(root).render(<Page deck={withMarks(given, first.marks)} first={first} />);
}
