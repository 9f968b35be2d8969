import { Segmented } from "../components/Segmented";
import { LANGUAGES, usePreferences } from "../state/preferences";
import { useDeskText } from "./text";

export function LanguageSwitch() {
  return (
    <Segmented
      label={useDeskText().language}
      value={usePreferences((preferences) => preferences.language)}
      options={LANGUAGES}
      onValue={(language) => usePreferences.setState({ language })}
    />
  );
}
