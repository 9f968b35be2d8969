import { useRef, type KeyboardEvent, type PointerEvent } from "react";
import type { Mood } from "../../../api/generated";
import { useText } from "../../../i18n";
import { MOOD_DIMENSIONS } from "../../../lib/mood";

/** The lowest values lie on an inner ring, so that no two points ever cover each other. */
const [INNER, OUTER] = [22, 92];
const STEPS = 20;
const AXES = MOOD_DIMENSIONS.map(([dimension, lowest], index) => {
  const angle = (index * 2 * Math.PI) / MOOD_DIMENSIONS.length;
  return { dimension, lowest, x: Math.sin(angle), y: -Math.cos(angle) };
});
type Axis = (typeof AXES)[number];

function radiusOf({ dimension, lowest }: Axis, mood: Mood): number {
  return INNER + ((OUTER - INNER) * (mood[dimension] - lowest)) / (1 - lowest);
}

function outline(radius: (axis: Axis) => number): string {
  return AXES.map((axis) => `${axis.x * radius(axis)},${axis.y * radius(axis)}`).join(" ");
}

export function Radar({ mood, other, onMood }: { mood: Mood; other: Mood; onMood: (mood: Mood) => void }) {
  const t = useText();
  const svg = useRef<SVGSVGElement>(null);

  function set({ dimension, lowest }: Axis, amount: number) {
    const next = Math.min(1, Math.max(lowest, Math.round(amount * STEPS) / STEPS)) + 0;
    if (next !== mood[dimension]) onMood({ ...mood, [dimension]: next });
  }
  function drag(event: PointerEvent, axis: Axis) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    const along = (at.x * axis.x + at.y * axis.y - INNER) / (OUTER - INNER);
    set(axis, axis.lowest + along * (1 - axis.lowest));
  }
  function nudge(event: KeyboardEvent, axis: Axis) {
    const steps = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, Home: -2 * STEPS, End: 2 * STEPS }[
      event.key
    ];
    if (!steps) return;
    event.preventDefault();
    set(axis, mood[axis.dimension] + steps / STEPS);
  }

  return (
    <svg ref={svg} className="radar" viewBox="-150 -132 300 264" role="group" aria-label={t.people.moodShown}>
      {[INNER, (INNER + OUTER) / 2, OUTER].map((ring) => (
        <polygon key={ring} className="radar-grid" points={outline(() => ring)} />
      ))}
      {AXES.map(({ dimension, x, y }) => (
        <g key={dimension} aria-hidden>
          <line className="radar-grid" x1={x * INNER} y1={y * INNER} x2={x * OUTER} y2={y * OUTER} />
          <text x={x * (OUTER + 42)} y={y * (OUTER + 24) - 2}>
            {t.mood.dimensions[dimension]}
            <tspan x={x * (OUTER + 42)} dy={13}>
              {mood[dimension].toFixed(2)}
            </tspan>
          </text>
        </g>
      ))}
      <polygon className="radar-other" points={outline((axis) => radiusOf(axis, other))} />
      <polygon className="radar-shape" points={outline((axis) => radiusOf(axis, mood))} />
      {AXES.map((axis) => (
        <circle
          key={axis.dimension}
          cx={axis.x * radiusOf(axis, mood)}
          cy={axis.y * radiusOf(axis, mood)}
          r={6}
          role="slider"
          tabIndex={0}
          aria-label={t.mood.dimensions[axis.dimension]}
          aria-valuemin={axis.lowest}
          aria-valuemax={1}
          aria-valuenow={mood[axis.dimension]}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={(event) => drag(event, axis)}
          onKeyDown={(event) => nudge(event, axis)}
        />
      ))}
    </svg>
  );
}
