import { FileUp } from "lucide-react";
import { Placeholder } from "../../components/Placeholder";
import { useText } from "../../i18n";
import { ImportDialog } from "./ImportDialog";
import { useImports } from "./store";
import "./import.css";

/** Files can be dropped on any screen. */
export function Imports() {
  const { imports: text } = useText();
  const { queue, hovers } = useImports();
  const [first] = queue;
  return (
    <>
      {first && <ImportDialog key={first.serial} first={first.path} waiting={queue.length - 1} />}
      {hovers && (
        <div className="drop">
          <Placeholder icon={FileUp} title={text.drop} text={text.kinds} />
        </div>
      )}
    </>
  );
}
