import { Download } from "lucide-react";
import { useState } from "react";
import type { Language, MapOptions } from "../api/generated";
import { useLanguage, useText } from "../i18n";
import { useChart } from "../lib/useChart";
import { IconButton } from "./Button";
import { ChartImage } from "./ChartImage";
import { imageFormats, SaveDialog } from "./SaveDialog";

interface Look {
  language: Language;
  options: MapOptions;
}

interface Props {
  /** The chart's class. */
  name: string;
  title: string;
  hint?: string;
  /** A saved file's name, without its extension. */
  stem: string;
  /** It is drawn anew whenever this changes. */
  version?: number | string;
  draw: (look: Look) => Promise<string>;
  save: (look: Look, path: string) => Promise<unknown>;
}

/** A chart that fits its card, and can be saved. */
export function ChartCard({ name, title, hint, stem, version, draw, save }: Props) {
  const { charts } = useText();
  const [isSaving, setSaving] = useState(false);
  const language = useLanguage();
  const { frame, fit, drawn } = useChart([name, stem, version, language], (options) => draw({ language, options }));
  return (
    <section className="card">
      <header className="row">
        <h3 className="grow">{title}</h3>
        <IconButton icon={Download} label={charts.save(title)} onClick={() => setSaving(true)} />
      </header>
      <div ref={frame} className={`chart ${name}`}>
        <ChartImage svg={drawn} title={title} />
      </div>
      {hint && <p className="hint">{hint}</p>}
      {isSaving && (
        <SaveDialog
          title={charts.save(title)}
          stem={stem}
          formats={imageFormats((path) => save({ language, options: fit }, path))}
          onClose={() => setSaving(false)}
        />
      )}
    </section>
  );
}
