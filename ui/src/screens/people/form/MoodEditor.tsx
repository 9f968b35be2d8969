import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { query } from "../../../api/queries";
import { Button } from "../../../components/Button";
import { Segmented } from "../../../components/Segmented";
import { useText } from "../../../i18n";
import { CALM } from "../../../lib/mood";
import { patch } from "../profile";
import { WordField } from "./fields";
import type { LayerProps } from "./Layer";
import { Radar } from "./Radar";

const MOODS = ["mood", "mood_baseline"] as const;

export function MoodEditor({ profile, onChange }: LayerProps) {
  const { people: text, mood } = useText();
  const [shown, setShown] = useState<(typeof MOODS)[number]>("mood");
  const named = useQuery({ ...query("mood_of", { word: profile.current_mood ?? "" }), staleTime: Infinity }).data;
  const baseline = profile.mood_baseline ?? CALM;
  const moods = { mood: profile.mood ?? named ?? baseline, mood_baseline: baseline };
  return (
    <div className="mood-editor">
      <Radar
        mood={moods[shown]}
        other={moods[shown === "mood" ? "mood_baseline" : "mood"]}
        onMood={(next) => onChange({ ...profile, [shown]: next })}
      />
      <div className="stack">
        <Segmented
          label={text.moodShown}
          value={shown}
          onValue={setShown}
          options={MOODS.map((value) => [value, text.moods[value]])}
        />
        {shown === "mood" && (
          <WordField
            label={text.moodWord}
            words={mood.labels}
            value={profile.current_mood}
            onValue={(word) => onChange(patch(profile, { current_mood: word, mood: undefined }))}
          />
        )}
        <p className="hint">{text.moodHint}</p>
        <Button disabled={!profile[shown]} onClick={() => onChange(patch(profile, { [shown]: undefined }))}>
          {text.resetMood}
        </Button>
      </div>
    </div>
  );
}
