import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import type { MapOptions } from "../api/generated";
import { useDark } from "../state/preferences";
import { useWidth } from "./useWidth";

/** Draws at the width of `frame` and in the window's theme, and again when either or the subject changes. */
export function useChart<Drawing>(
  subject: unknown[],
  draw: (fit: MapOptions) => Promise<Drawing>,
  refetchInterval: number | false = false,
) {
  const frame = useRef<HTMLDivElement>(null);
  const fit = { dark: useDark(), width: useWidth(frame) };
  const drawn = useQuery({
    queryKey: [...subject, fit],
    queryFn: () => draw(fit),
    enabled: fit.width > 0,
    placeholderData: keepPreviousData,
    refetchInterval,
    gcTime: 0,
  });
  return { frame, fit, drawn };
}
