// The ways to name a scenario's file. `onPath` hears null when the last one no longer holds.

import { useMutation } from "@tanstack/react-query";
import { FolderOpen } from "lucide-react";
import { useState } from "react";
import { filesIn } from "../../../api/browser/uploads";
import { pickFile, pickFolder } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { Choice } from "../../../components/Choice";
import { Input } from "../../../components/Field";
import { UploadField } from "../../../components/UploadField";
import { useText } from "../../../i18n";

interface Props {
  isReading: boolean;
  onPath: (path: string | null) => void;
}

const pickScenario = () => pickFile({ name: "JSON", extensions: ["json", "json5", "jsonl"] });

export function ScenarioPath({ isReading, onPath }: Props) {
  const { composer } = useText();
  const [path, setPath] = useState("");
  const browse = useMutation({
    mutationFn: pickScenario,
    onSuccess: (picked) => {
      if (picked === null) return;
      setPath(picked);
      onPath(picked);
    },
  });
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        onPath(path.trim());
      }}
    >
      <Input
        name="scenario"
        data-autofocus
        aria-label={composer.scenarioFile}
        placeholder={composer.scenarioFile}
        value={path}
        onValue={(typed) => {
          setPath(typed);
          onPath(null);
        }}
      />
      <Button type="submit" disabled={path.trim() === "" || isReading}>
        {composer.read}
      </Button>
      <Button icon={FolderOpen} onClick={() => browse.mutate()}>
        {composer.browse}
      </Button>
    </form>
  );
}

/** A scenario may name files beside it, so a whole folder can be uploaded and the scenario chosen from it. */
export function ScenarioUpload({ onPath }: Props) {
  const { browser } = useText();
  const [uploaded, setUploaded] = useState("");
  const [path, setPath] = useState("");
  function choose(next: string) {
    setPath(next);
    onPath(next || null);
  }
  function take(handle: string) {
    setUploaded(handle);
    // Profiles are JSON too, but they tend to lie in a folder of their own.
    const [only = "", other] = candidatesIn(handle).filter((file) => !file.slice(handle.length + 1).includes("/"));
    choose(other === undefined ? only : "");
  }
  const inFolder = candidatesIn(uploaded).filter((file) => file !== uploaded);
  return (
    <>
      <UploadField
        label={browser.scenario}
        hint={browser.scenarioHint}
        error={uploaded !== "" && candidatesIn(uploaded).length === 0 && browser.noScenario}
        name="scenario"
        value={uploaded}
        onValue={take}
        pickers={[
          [browser.chooseFile, pickScenario],
          [browser.chooseFolder, pickFolder],
        ]}
      />
      {inFolder.length > 0 && (
        <Choice
          label={browser.whichScenario}
          name="scenario-in-folder"
          value={path}
          options={[
            ["", browser.pickScenario],
            ...inFolder.map((file) => [file, file.slice(uploaded.length + 1)] as const),
          ]}
          onValue={choose}
        />
      )}
    </>
  );
}

/** A file that was uploaded alone counts, whatever its name. Those nearest to the folder's top come first. */
function candidatesIn(handle: string): string[] {
  return filesIn(handle)
    .filter((file) => file === handle || /\.json[5l]?$/i.test(file))
    .sort((a, b) => a.split("/").length - b.split("/").length);
}
