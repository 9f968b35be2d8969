import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "../i18n";
import { Placeholder } from "./Blank";
import { Button } from "./Button";

export { Placeholder };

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
