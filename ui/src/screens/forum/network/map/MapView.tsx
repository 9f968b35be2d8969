import { Maximize, Minus, Plus } from "lucide-react";
import { useMemo, useRef, useState, type Dispatch, type SetStateAction } from "react";
import type { NetworkMap, PersonId, RunSummary, Spread } from "../../../../api/generated";
import { IconButton } from "../../../../components/Button";
import { Pending } from "../../../../components/Placeholder";
import { useText } from "../../../../i18n";
import { formatPercent } from "../../../../lib/format";
import { useDebounced } from "../../../../lib/useDebounced";
import { useSize } from "../../../../lib/useSize";
import { whoSaw } from "../figures";
import { useMap } from "../queries";
import { sideOf, toPixels, transformBetween, WHOLE_MAP, zoomed, type Camera, type Point } from "./camera";
import { followerCounts, radiiOf, seatAt } from "./dots";
import { useGestures, ZOOM_STEP } from "./useGestures";
import { usePicture } from "./usePicture";
import "./map.css";

/** While the map moves, the last picture is shifted. It is drawn anew after so long a rest. */
const REST_MS = 200;

export type CameraState = [Camera, Dispatch<SetStateAction<Camera>>];

interface Props {
  summary: RunSummary;
  spread: Spread;
  /** Seats. */
  author: number | null;
  chosen?: number | null;
  /** Those through whom the post came to the chosen person, in order. */
  trail?: number[];
  /** Given to maps that move together. */
  sharedCamera?: CameraState;
  onPerson?: (person: PersonId) => void;
}

export function MapView(props: Props) {
  const map = useMap(props.summary.id);
  return (
    <div className="network-map">{map.data ? <LoadedMap map={map.data} {...props} /> : <Pending query={map} />}</div>
  );
}

function LoadedMap({
  map,
  summary,
  spread: latest,
  author,
  chosen = null,
  trail = [],
  sharedCamera,
  onPerson,
}: Props & { map: NetworkMap }) {
  const { map: text } = useText().network;
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hovered, setHovered] = useState<number | null>(null);
  const size = useSize(frame);
  const ownCamera = useState(WHOLE_MAP);
  const [camera, onCamera] = sharedCamera ?? ownCamera;
  const drawn = useDebounced(camera, REST_MS);
  // What the run has played since waits until the map rests.
  const [spread, setSpread] = useState(latest);
  if (spread !== latest && drawn === camera) setSpread(latest);
  const { followed, unfollowed } = spread;
  const followers = useMemo(() => followerCounts(map, { followed, unfollowed }), [map, followed, unfollowed]);
  const points = useMemo(() => map.places.map((place) => toPixels(place, drawn, size)), [map, drawn, size]);
  const saw = useMemo(() => whoSaw(spread, author), [spread, author]);
  const radii = useMemo(() => radiiOf(followers, sideOf(drawn, size), saw), [followers, drawn, size, saw]);
  usePicture(canvas, { map, spread, saw, points, radii, size });

  const find = (at: Point | null) => (at && drawn === camera ? seatAt(at, points, radii) : null);
  const gestures = useGestures(frame, {
    size,
    onCamera,
    onHover: (at) => setHovered(find(at)),
    onClick: (at) => {
      const person = summary.people[find(at) ?? -1];
      if (person) onPerson?.(person.id);
    },
  });
  const pixelOf = (seat: number) => toPixels(map.places[seat] ?? [0, 0], camera, size);
  function ring(seat: number | null, kind: "author" | "chosen") {
    if (seat === null) return null;
    const [[left, top], width] = [pixelOf(seat), 2 * (radii[seat] ?? 0) + (kind === "author" ? 9 : 14)];
    return <span className="map-ring" data-ring={kind} style={{ left, top, width, height: width }} />;
  }
  function tip(seat: number) {
    const [[x, y], stance] = [pixelOf(seat), spread.stances[seat] ?? null];
    const across = x < size.width / 2 ? { left: x + 12 } : { right: size.width - x + 12 };
    const down = y < size.height / 2 ? { top: y + 12 } : { bottom: size.height - y + 12 };
    return (
      <div className="map-tip" style={{ ...across, ...down }}>
        <strong className="truncate">{summary.people[seat]?.name}</strong>
        <p className="hint">{text.followers(followers[seat] ?? 0)}</p>
        {stance !== null && <p className="hint">{text.agrees(formatPercent(stance))}</p>}
        {!saw.has(seat) && <p className="hint">{text.unread}</p>}
      </div>
    );
  }

  return (
    <>
      <div
        ref={frame}
        className="map-frame"
        role="application"
        // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The arrow keys move the map.
        tabIndex={0}
        aria-label={`${text.label(map.places.length, spread.readers.length)}. ${text.keys}`}
        data-zoom={camera.zoom}
        data-pointing={hovered !== null && onPerson !== undefined}
        {...gestures}
      >
        <canvas ref={canvas} style={{ transform: transformBetween(drawn, camera, size) }} />
        {trail.length > 1 && (
          <svg className="map-trail" aria-hidden>
            <polyline points={trail.map(pixelOf).join(" ")} />
          </svg>
        )}
        {ring(author, "author")}
        {ring(chosen, "chosen")}
        {ring(hovered, "chosen")}
        {hovered !== null && tip(hovered)}
      </div>
      <div className="map-tools">
        <IconButton icon={Plus} label={text.zoomIn} onClick={() => onCamera(zoomed(camera, ZOOM_STEP, size))} />
        <IconButton icon={Minus} label={text.zoomOut} onClick={() => onCamera(zoomed(camera, 1 / ZOOM_STEP, size))} />
        <IconButton icon={Maximize} label={text.fit} onClick={() => onCamera(WHOLE_MAP)} />
      </div>
    </>
  );
}
