import { Plus, X } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton } from "../../../components/Button";
import { TextArea } from "../../../components/Field";
import { useText } from "../../../i18n";
import { letterOf } from "./letters";

const MOST_WORDINGS = 10;

export function WordingFields({ wordings, onWordings }: { wordings: string[]; onWordings: (all: string[]) => void }) {
  const { messageTest: text } = useText();
  const card = useRef<HTMLElement>(null);
  function add() {
    flushSync(() => onWordings([...wordings, ""]));
    card.current?.querySelectorAll("textarea")[wordings.length]?.focus();
  }
  return (
    <section ref={card} className="card">
      {wordings.map((wording, place) => (
        <div key={place} className="wording">
          <span className="wording-letter" aria-hidden>
            {letterOf(place)}
          </span>
          <div className="grow">
            <TextArea
              name={`wording-${letterOf(place)}`}
              aria-label={text.wording(letterOf(place))}
              placeholder={text.wording(letterOf(place))}
              rows={2}
              value={wording}
              onValue={(next) => onWordings(wordings.with(place, next))}
            />
          </div>
          {wordings.length > 1 && (
            <IconButton
              icon={X}
              label={text.removeWording(letterOf(place))}
              onClick={() => onWordings(wordings.toSpliced(place, 1))}
            />
          )}
        </div>
      ))}
      <div>
        <Button variant="quiet" icon={Plus} disabled={wordings.length >= MOST_WORDINGS} onClick={add}>
          {text.addWording}
        </Button>
      </div>
    </section>
  );
}
