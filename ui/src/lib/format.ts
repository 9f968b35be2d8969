import type { Language, RunSummary } from "../api/generated";

export function formatBytes(bytes: number): string {
  if (bytes >= 999.5e6) return `${(bytes / 1e9).toFixed(1)} GB`;
  if (bytes >= 999.5e3) return `${Math.round(bytes / 1e6)} MB`;
  return `${Math.round(bytes / 1e3)} kB`;
}

export function formatPercent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** An estimate, to two significant digits. */
export function formatAbout(count: number): string {
  return count.toLocaleString("en", { maximumSignificantDigits: 2 });
}

/** The time for today, and the date before that. */
export function formatWhen(timestamp: string, language: Language): string {
  const when = new Date(timestamp);
  if (when.toDateString() === new Date().toDateString()) {
    return when.toLocaleTimeString(language, { hour: "numeric", minute: "2-digit" });
  }
  const year = when.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return when.toLocaleDateString(language, { year, month: "short", day: "numeric" });
}

/** A duration, rounded as coarsely as an estimate deserves. */
export function roughly(seconds: number): { count: number; unit: "seconds" | "minutes" | "hours" } {
  if (seconds <= 55) return { count: Math.max(5, Math.ceil(seconds / 5) * 5), unit: "seconds" };
  if (seconds < 90 * 60) return { count: Math.round(seconds / 60), unit: "minutes" };
  return { count: Math.round(seconds / 1800) / 2, unit: "hours" };
}

/** With a plus or a minus, unless it rounds to zero. */
export function formatSigned(amount: number, decimals = 2): string {
  const digits = Math.abs(amount).toFixed(decimals);
  return Number(digits) === 0 ? digits : `${amount < 0 ? "−" : "+"}${digits}`;
}

/** To two decimals, with a true minus. */
export function formatDecimal(amount: number): string {
  return formatSigned(amount).replace("+", "");
}

/** A run's name or the start of its post: more than two lines of a list can show. */
export function titleOf({ name, post }: RunSummary): string {
  return (name ?? post).slice(0, 200);
}
