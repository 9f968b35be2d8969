import type { Preflight } from "../../../api/generated";
import { Notice } from "../../../components/Notice";
import { useText } from "../../../i18n";
import { formatBytes } from "../../../lib/format";

/** Names each model that must be downloaded first. */
export function Downloads({ preflight: { downloads, download_bytes: total } }: { preflight: Preflight }) {
  const { composer } = useText();
  if (downloads.length === 0) return null;
  return (
    <Notice tone="info">
      <strong>{composer.download(formatBytes(total))}</strong>
      <ul className="hint">
        {downloads.map(({ purpose, name, bytes }) => (
          <li key={`${purpose} ${name}`}>
            {composer.downloadOf(composer.purposes[purpose], name, formatBytes(bytes))}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
