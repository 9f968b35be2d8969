import { Dialog } from "../components/Dialog";
import { useText } from "../i18n";
import { withMod } from "../lib/keys";

export function Shortcuts({ onClose }: { onClose: () => void }) {
  const { shell } = useText();
  const rows: [string, string[]][] = [
    [shell.keys.screens, [withMod("1–7")]],
    [shell.keys.create, ["N"]],
    [shell.keys.start, [withMod("Enter")]],
    [shell.keys.move, ["J", "K"]],
    [shell.keys.inspect, ["Enter"]],
    [shell.keys.follow, ["F"]],
    [shell.keys.play, ["P", "S"]],
    [shell.keys.panels, ["C", "I"]],
    [shell.keys.post, ["R"]],
    [shell.keys.fork, ["B"]],
    [shell.keys.escape, ["Esc"]],
    [shell.keys.search, ["/"]],
    [shell.keys.find, [withMod("F")]],
    [shell.keys.undo, [withMod("Z"), withMod("Y")]],
    [shell.keys.help, ["?"]],
  ];
  return (
    <Dialog title={shell.shortcuts} onClose={onClose}>
      <dl className="facts">
        {rows.map(([action, keys]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
