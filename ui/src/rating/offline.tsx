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
import { Segmented } from "../components/Segmented";
import { useLanguage, useText } from "../i18n";
import { applyPreferences, LANGUAGES, usePreferences } from "../state/preferences";
import { Desk } from "./Desk";

interface Answers {
  kith_answers: 1;
  study: string;
  rater: string;
  /** A program has driven the page. */
  scripted: boolean;
  marks: Mark[];
}

function storageKey({ study, rater }: Deck): string {
  return `kith.answers.${study}.${rater}`;
}

/** For each card, the later of what the file came with and what this browser has kept. */
function restored(deck: Deck): Answers {
  let kept: Partial<Answers> = {};
  try {
    kept = JSON.parse(localStorage.getItem(storageKey(deck)) ?? "{}") as Partial<Answers>;
  } catch {
    // A browser that keeps nothing is found out, and said so, at the first answer.
  }
  const marks = deck.cards.map(
    ({ rating }, card) =>
      kept.marks?.find((mark) => mark.card === card && mark.saved > rating.saved) ?? { card, ...rating },
  );
  const scripted = navigator.webdriver || kept.scripted === true;
  return {
    kith_answers: 1,
    study: deck.study,
    rater: deck.rater,
    scripted,
    marks: marks.filter(({ saved }) => saved > 0),
  };
}

function Page({ deck, first }: { deck: Deck; first: Answers }) {
  const { desk, shell } = useText();
  const [answers, setAnswers] = useState(first);
  const [isKept, setKept] = useState(true);
  const latest = useRef(first);
  function keep(mark: Mark) {
    latest.current = {
      ...latest.current,
      marks: [...latest.current.marks.filter(({ card }) => card !== mark.card), mark],
    };
    setAnswers(latest.current);
    try {
      localStorage.setItem(storageKey(deck), JSON.stringify(latest.current));
    } catch {
      setKept(false);
    }
  }
  const file = `data:application/json;charset=utf-8,${encodeURIComponent(JSON.stringify(answers))}`;
  const tools = (
    <>
      <Segmented
        label={shell.language}
        value={useLanguage()}
        options={LANGUAGES}
        onValue={(language) => usePreferences.setState({ language })}
      />
      <a className="button button-plain" href={file} download={`kith-answers-${deck.rater}.json`}>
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
      notice={!isKept && <Notice tone="warning">{desk.notKept}</Notice>}
    />
  );
}

applyPreferences();
const [root, data] = ["root", "deck"].map((id) => document.getElementById(id));
if (root && data) {
  const given = JSON.parse(data.textContent) as Deck;
  const first = restored(given);
  const cards = given.cards.map((card, index) => ({
    ...card,
    rating: first.marks.find((mark) => mark.card === index) ?? card.rating,
  }));
  createRoot(root).render(<Page deck={{ ...given, cards }} first={first} />);
}
