import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "../i18n";
import { Button } from "./Button";

interface Props {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}

/** Fills a pane that has nothing else to show, and offers a way on. */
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

interface FailedProps {
  title: string;
  error: Error;
  onRetry: () => void;
  /** Other ways on. */
  children?: ReactNode;
}

export function Failed({ title, error, onRetry, children }: FailedProps) {
  const t = useText();
  return (
    <div className="failed" role="alert">
      <Placeholder icon={CircleAlert} title={title} text={error.message}>
        <Button onClick={onRetry}>{t.retry}</Button>
        {children}
      </Placeholder>
    </div>
  );
}

/** Stands in for a query without data: a skeleton while it loads, and the cause when it has failed. */
export function Pending({ query }: { query: { error: Error | null; refetch: () => Promise<unknown> } }) {
  const t = useText();
  if (query.error) return <Failed title={t.couldNotLoad} error={query.error} onRetry={() => void query.refetch()} />;
  return (
    <div className="skeleton" role="status" aria-label={t.loading}>
      <span />
      <span />
      <span />
    </div>
  );
}
