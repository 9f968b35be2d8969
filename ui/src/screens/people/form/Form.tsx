import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { isStopped } from "../../../api/errors";
import { call } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { useText } from "../../../i18n";
import { formatBytes } from "../../../lib/format";
import { useDebounced } from "../../../lib/useDebounced";
import { mistakesIn, patchLayer, tidy, valueText } from "../profile";
import { BehaviorLayer } from "./BehaviorLayer";
import { ExamplesLayer } from "./ExamplesLayer";
import { IdentityLayer } from "./IdentityLayer";
import type { LayerProps } from "./Layer";
import { MemoryLayer } from "./MemoryLayer";
import { ValuesLayer } from "./ValuesLayer";

const ADVISE_AFTER_MS = 900;

/** The four layers, each with the advice that bears on it. */
export function Form(layer: LayerProps) {
  const { studio } = useText();
  const { profile } = layer;
  const [download, setDownload] = useState(false);
  const settled = tidy(useDebounced(profile, ADVISE_AFTER_MS));
  const review = useQuery({
    // Only what the advice rests on, so that other edits cost the models nothing.
    queryKey: [
      "review",
      settled.id,
      settled.values.map(valueText),
      settled.example_replies.length > 0,
      !settled.behavior_traits.conflict_principle?.trim(),
      download,
    ],
    queryFn: () => call("review", { profile: patchLayer(settled, "core_identity", { age: undefined }), download }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  const advised = { ...layer, advice: review.data?.advice ?? [] };
  const missing = download ? 0 : (review.data?.download_bytes ?? 0);
  const isBlank = profile.core_identity.name === "" && profile.id === undefined && profile.values.length === 0;

  return (
    <div className="column" aria-busy={review.isFetching}>
      <IdentityLayer {...layer} mistakes={mistakesIn(profile).filter((mistake) => mistake !== "name" || !isBlank)} />
      <ValuesLayer {...advised}>
        {missing > 0 && (
          <Notice
            tone="info"
            actions={<Button onClick={() => setDownload(true)}>{studio.advice.download(formatBytes(missing))}</Button>}
          >
            {studio.advice.needsModels}
          </Notice>
        )}
        {review.error && !isStopped(review.error) && <Notice tone="error">{review.error.message}</Notice>}
      </ValuesLayer>
      <BehaviorLayer {...advised} />
      <ExamplesLayer {...advised} />
      <MemoryLayer {...layer} />
    </div>
  );
}
