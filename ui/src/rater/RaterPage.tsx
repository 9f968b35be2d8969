import { CloudOff, Unlink } from "lucide-react";
import { useStore } from "zustand";
import { isUnauthorized } from "../api/browser/http";
import { Button } from "../components/Button";
import type { Link } from "./link";
import { LinkDesk } from "./LinkDesk";
import { Outcome } from "./Outcome";
import { useRaterText, useReason } from "./text";

/** Without a link, the address has no token. */
export function RaterPage({ link }: { link: Link | null }) {
  const text = useRaterText();
  return (
    <main className="rater-page">
      {link ? <Study link={link} /> : <Outcome icon={Unlink} title={text.incomplete} text={text.incompleteText} />}
    </main>
  );
}

function Study({ link }: { link: Link }) {
  const text = useRaterText();
  const { sitting, error } = useStore(link.state);
  const reason = useReason(error);
  if (sitting) return <LinkDesk {...sitting} />;
  if (isUnauthorized(error)) return <Outcome icon={Unlink} title={text.withdrawn} text={text.withdrawnText} />;
  if (error) {
    return (
      <Outcome icon={CloudOff} title={text.unavailable} text={text.unavailableText} note={reason}>
        <Button onClick={link.retry}>{text.retry}</Button>
      </Outcome>
    );
  }
  return (
    <div className="skeleton" role="status" aria-label={text.loading}>
      <span />
      <span />
      <span />
    </div>
  );
}
