import type { Mood } from "../api/generated";
import { useText } from "../i18n";
import { MOOD_DIMENSIONS } from "../lib/mood";
import { Slider } from "./Slider";

export function MoodSliders({ mood, onMood }: { mood: Mood; onMood: (mood: Mood) => void }) {
  const t = useText();
  return (
    <div className="sliders">
      {MOOD_DIMENSIONS.map(([dimension, lowest]) => (
        <Slider
          key={dimension}
          label={t.mood.dimensions[dimension]}
          min={lowest}
          value={mood[dimension]}
          onValue={(value) => onMood({ ...mood, [dimension]: value })}
        />
      ))}
    </div>
  );
}
