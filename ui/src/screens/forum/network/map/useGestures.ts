import {
  useEffect,
  useEffectEvent,
  useRef,
  type Dispatch,
  type KeyboardEvent,
  type PointerEvent,
  type RefObject,
  type SetStateAction,
} from "react";
import type { Size } from "../../../../lib/useSize";
import { panned, WHOLE_MAP, zoomed, type Camera, type Point } from "./camera";

export const ZOOM_STEP = 1.6;
const KEY_STEP = 60;
/** A press that moves fewer pixels is a click. */
const SLACK = 4;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [KEY_STEP, 0],
  ArrowRight: [-KEY_STEP, 0],
  ArrowUp: [0, KEY_STEP],
  ArrowDown: [0, -KEY_STEP],
};
const ZOOMS: Partial<Record<string, number>> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

interface Options {
  size: Size;
  onCamera: Dispatch<SetStateAction<Camera>>;
  /** Null when the pointer leaves, or starts to drag. */
  onHover: (at: Point | null) => void;
  onClick: (at: Point) => void;
}

/** The handlers by which the pointer and the keys move a map. */
export function useGestures(frame: RefObject<HTMLElement | null>, { size, onCamera, onHover, onClick }: Options) {
  const press = useRef<{ at: Point; isDrag: boolean } | null>(null);
  function pointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left = 0, top = 0 } = frame.current?.getBoundingClientRect() ?? {};
    return [clientX - left, clientY - top];
  }

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    const [factor, at] = [2 ** (-event.deltaY / 200), pointOf(event)];
    onCamera((camera) => zoomed(camera, factor, size, at));
  });
  // React's own wheel listener is passive, so it could not keep the page from scrolling.
  useEffect(() => {
    const [element, listener] = [frame.current, (event: WheelEvent) => onWheel(event)];
    element?.addEventListener("wheel", listener, { passive: false });
    return () => element?.removeEventListener("wheel", listener);
  }, [frame]);

  return {
    onPointerDown: (event: PointerEvent) => {
      if (event.button !== 0) return;
      press.current = { at: pointOf(event), isDrag: false };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove: (event: PointerEvent) => {
      const [at, last] = [pointOf(event), press.current];
      onHover(last?.isDrag ? null : at);
      if (!last) return;
      const moved: Point = [at[0] - last.at[0], at[1] - last.at[1]];
      if (!last.isDrag && Math.hypot(...moved) < SLACK) return;
      press.current = { at, isDrag: true };
      onCamera((camera) => panned(camera, moved, size));
    },
    onPointerUp: () => {
      if (press.current?.isDrag === false) onClick(press.current.at);
      press.current = null;
    },
    onPointerCancel: () => (press.current = null),
    onPointerLeave: () => onHover(null),
    onKeyDown: (event: KeyboardEvent) => {
      const [arrow, factor] = [ARROWS[event.key], ZOOMS[event.key]];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (arrow) onCamera((camera) => panned(camera, arrow, size));
      else if (factor) onCamera((camera) => zoomed(camera, factor, size));
      else if (event.key === "0") onCamera(WHOLE_MAP);
      else return;
      event.preventDefault();
    },
  };
}
