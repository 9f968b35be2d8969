import { useRef, type KeyboardEvent, type PointerEvent } from "react";
import type { Mood } from "../../../api/generated";
import { useText } from "../../../i18n";
import { MOOD_DIMENSIONS } from "../../../lib/mood";

/** The lowest values lie on an inner ring, so that no two points ever cover each other. */
const [INNER, OUTER] = [22, 92];
const ZERO = (INNER + OUTER) / 2;
const STEPS = 20;
const AXES = MOOD_DIMENSIONS.map(([dimension, lowest], index) => {
  const angle = (index * 2 * Math.PI) / MOOD_DIMENSIONS.length;
  return { dimension, lowest, x: Math.sin(angle), y: -Math.cos(angle) };
});
type Axis = (typeof AXES)[number];

/** All axes share one scale, so that equal values make a regular shape. Those with no negative half start at zero. */
function radiusAt(amount: number): number {
  return ZERO + amount * (OUTER - ZERO);
}

function radiusOf({ dimension }: Axis, mood: Mood): number {
  return radiusAt(mood[dimension]);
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
    set(axis, (at.x * axis.x + at.y * axis.y - ZERO) / (OUTER - ZERO));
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
      {[INNER, ZERO, OUTER].map((ring) => (
        <polygon key={ring} className="radar-grid" points={outline(() => ring)} />
      ))}
      {AXES.map(({ dimension, lowest, x, y }) => (
        <g key={dimension} aria-hidden>
          <line
            className="radar-grid"
            x1={x * radiusAt(lowest)}
            y1={y * radiusAt(lowest)}
            x2={x * OUTER}
            y2={y * OUTER}
          />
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
