import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}

/** Fills a pane that has nothing else to show, and offers a way on. It needs no dictionary, so a rater's page has it too. */
export function Placeholder({ icon: Icon, title, text, children }: Props) {
  return (
    <div className="placeholder">
      <Icon aria-hidden />
      <h2>{title}</h2>
      <p>{text}</p>
      <div className="row">{children}</div>
    </div>
  );
}
