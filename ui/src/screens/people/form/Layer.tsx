import type { ReactNode } from "react";
import type { Advice, Profile } from "../../../api/generated";

export interface LayerProps {
  profile: Profile;
  onChange: (profile: Profile) => void;
}

export interface AdvisedProps extends LayerProps {
  advice: Advice[];
}

export function Layer({ title, hint, children }: { title: string; hint: string; children: ReactNode }) {
  return (
    <section className="layer" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <p className="hint">{hint}</p>
      </header>
      {children}
    </section>
  );
}
