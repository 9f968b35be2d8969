import { X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useText } from "../i18n";
import { IconButton } from "./Button";

interface Props extends ComponentProps<"aside"> {
  label: string;
  heading: ReactNode;
  footer?: ReactNode;
  onClose: () => void;
}

/** A pane to the right of the main one. Its body is made of `Part`s. */
export function SidePanel({ label, heading, footer, onClose, className = "", children, ...rest }: Props) {
  const t = useText();
  return (
    <aside className={`side pane ${className}`} aria-label={label} {...rest}>
      <header className="pane-header">
        {heading}
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </header>
      <div className="pane-body">{children}</div>
      {footer}
    </aside>
  );
}

export function Part({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="part">
      <header className="row">
        <h3 className="grow">{title}</h3>
        {tools}
      </header>
      {children}
    </section>
  );
}
