import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect } from "react";
import { peopleQuery, queryClient, runsQuery } from "../api/queries";
import { call, onReconnect } from "../api/transport";
import { useText } from "../i18n";
import { connect } from "../live/store";
import { EvaluateScreen } from "../screens/evaluate/EvaluateScreen";
import { ForumScreen } from "../screens/forum/ForumScreen";
import { Imports } from "../screens/import/Imports";
import { acceptDrops } from "../screens/import/store";
import { NoLab } from "../screens/lab/NoLab";
import { ModelsScreen } from "../screens/models/ModelsScreen";
import { startAutosave } from "../screens/people/autosave";
import { followErasures } from "../screens/people/erase";
import { Erasing } from "../screens/people/Erasing";
import { PeopleScreen } from "../screens/people/PeopleScreen";
import { PredictScreen } from "../screens/predict/PredictScreen";
import { RateScreen } from "../screens/rate/RateScreen";
import { TrainScreen } from "../screens/train/TrainScreen";
import { giveColours } from "../state/colours";
import { restoreLabStores } from "../state/labStore";
import { usePlace } from "../state/place";
import { notifyAfterReload } from "../state/toasts";
import { ErrorBoundary } from "./ErrorBoundary";
import { Rail } from "./Rail";
import "./shell.css";

const OPEN_LAB = "open lab";

export function App() {
  const lab = useQuery({ queryKey: [OPEN_LAB], queryFn: openLab, staleTime: Infinity });
  if (lab.error) return <NoLab error={lab.error} />;
  return lab.data === undefined ? null : <Shell folder={lab.data} />;
}

/** No screen is shown, and so nothing is fetched, until events are being heard. */
async function openLab(): Promise<string> {
  const folder = await call("lab_folder", {});
  await restoreLabStores();
  await connect();
  onReconnect(() => fetchAnew(folder));
  await acceptDrops();
  startAutosave();
  followErasures();
  notifyAfterReload();
  return folder;
}

/** A server may come back with another lab, and then nothing in the page holds. */
function fetchAnew(folder: string): void {
  void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== OPEN_LAB });
  call("lab_folder", {}).then(
    (now) => now !== folder && location.reload(),
    () => null,
  );
}

function Shell({ folder }: { folder: string }) {
  const t = useText();
  const screen = usePlace((place) => place.screen);
  useColoursForEveryone();
  return (
    <div className="shell">
      <Rail folder={folder} />
      <main aria-label={t.shell.screens[screen]}>
        <ErrorBoundary key={screen} title={t.shell.crashed}>
          {screen === "people" && <PeopleScreen />}
          {screen === "forum" && <ForumScreen />}
          {screen === "predict" && <PredictScreen />}
          {screen === "rate" && <RateScreen />}
          {screen === "evaluate" && <EvaluateScreen />}
          {screen === "models" && <ModelsScreen />}
          {screen === "train" && <TrainScreen />}
        </ErrorBoundary>
      </main>
      <Imports />
      <Erasing />
    </div>
  );
}

/** People in threads choose first, so that those seen together get the most different colours. */
function useColoursForEveryone(): void {
  const people = useQuery(peopleQuery).data;
  const { data: runs, isFetching } = useQuery(runsQuery);
  useLayoutEffect(() => {
    if (isFetching) return;
    giveColours(runs?.flatMap((run) => run.people.map(({ id }) => id)) ?? []);
    giveColours(people?.people.map(({ id }) => id) ?? []);
  }, [people, runs, isFetching]);
}
