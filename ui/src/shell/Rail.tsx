import { useQuery } from "@tanstack/react-query";
import { Folder, FolderLock, Keyboard, Monitor, Moon, Sun } from "lucide-react";
import { useState } from "react";
import { useUploads } from "../api/browser/uploads";
import { query } from "../api/queries";
import { Button, IconButton } from "../components/Button";
import { Logo } from "../components/Logo";
import { Segmented } from "../components/Segmented";
import { UploadProgress } from "../components/UploadProgress";
import { WorkProgress } from "../components/WorkProgress";
import { useText } from "../i18n";
import { useKeys, withMod } from "../lib/keys";
import { useLive } from "../live/store";
import { LabDialog } from "../screens/lab/LabDialog";
import { goTo, SCREENS, usePlace, type Screen } from "../state/place";
import { LANGUAGES, usePreferences } from "../state/preferences";
import { Disconnected } from "./Disconnected";
import { SCREEN_ICONS } from "./screens";
import { Shortcuts } from "./Shortcuts";
import { Toasts } from "./Toasts";

export function Rail({ folder }: { folder: string }) {
  const { shell, upkeep } = useText();
  const name = folder.split(/[\\/]/).findLast(Boolean) ?? folder;
  const isReadOnly = useQuery(query("is_read_only", {})).data;
  const [tending, setTending] = useState(false);
  const { theme, language } = usePreferences();
  const [helping, setHelping] = useState(false);
  useKeys({
    ...Object.fromEntries(SCREENS.map((screen, index) => [`mod+${index + 1}`, () => goTo(screen)])),
    "?": () => setHelping(true),
  });

  return (
    <header className="rail">
      <div className="brand">
        <Logo size={26} />
        Kith
      </div>
      <nav aria-label={shell.navigation}>
        {SCREENS.map((screen, index) => (
          <ScreenLink key={screen} screen={screen} keys={withMod(String(index + 1))} />
        ))}
      </nav>
      <Toasts />
      <BackgroundWork />
      <Disconnected />
      {isReadOnly && (
        <p className="rail-note hint" role="status">
          {upkeep.readOnly}
        </p>
      )}
      <Segmented
        label={shell.theme}
        value={theme}
        onValue={(theme) => usePreferences.setState({ theme })}
        options={[
          ["system", shell.themes.system, Monitor],
          ["light", shell.themes.light, Sun],
          ["dark", shell.themes.dark, Moon],
        ]}
      />
      <Segmented
        label={shell.language}
        value={language}
        onValue={(language) => usePreferences.setState({ language })}
        options={LANGUAGES}
      />
      <div className="rail-lab">
        <Button
          variant="quiet"
          className="grow"
          icon={isReadOnly ? FolderLock : Folder}
          aria-label={`${upkeep.title}: ${name}`}
          title={folder}
          onClick={() => setTending(true)}
        >
          <span className="truncate">{name}</span>
        </Button>
        <IconButton icon={Keyboard} label={shell.shortcuts} onClick={() => setHelping(true)} />
      </div>
      {tending && <LabDialog folder={folder} onClose={() => setTending(false)} />}
      {helping && <Shortcuts onClose={() => setHelping(false)} />}
    </header>
  );
}

function ScreenLink({ screen, keys }: { screen: Screen; keys: string }) {
  const { shell } = useText();
  const current = usePlace((place) => place.screen === screen);
  const Icon = SCREEN_ICONS[screen];
  return (
    <button
      type="button"
      className="rail-link"
      data-screen={screen}
      aria-current={current ? "page" : undefined}
      onClick={() => goTo(screen)}
    >
      <Icon aria-hidden />
      <span className="grow">{shell.screens[screen]}</span>
      <kbd aria-hidden>{keys}</kbd>
    </button>
  );
}

function BackgroundWork() {
  const t = useText();
  const work = useLive((live) => live.work);
  const { uploads } = useUploads();
  return (
    <section className="rail-work" aria-label={t.work.title}>
      {[...work].map(([key, each]) => (
        <WorkProgress key={key} work={each} />
      ))}
      {uploads.map((upload) => (
        <UploadProgress key={upload.key} upload={upload} />
      ))}
    </section>
  );
}
