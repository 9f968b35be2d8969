import { useMutation } from "@tanstack/react-query";
import { IN_BROWSER } from "../api/transport";
import { Button } from "./Button";
import { Field, Input } from "./Field";
import { UploadField } from "./UploadField";

export interface PathProps {
  label: string;
  hint?: string;
  error?: string | false;
  name?: string;
  value: string;
  onValue: (path: string) => void;
  /** Each button's label, and the system's dialog that it opens. */
  pickers: [string, () => Promise<string | null>][];
}

/** A file or folder for the lab to read. */
export function PathField(props: PathProps) {
  return IN_BROWSER ? <UploadField {...props} /> : <TypedPath {...props} />;
}

/** A path that is typed, pasted or picked. */
function TypedPath({ label, hint, error, name = "path", value, onValue, pickers }: PathProps) {
  const pick = useMutation({
    mutationFn: (picker: () => Promise<string | null>) => picker(),
    onSuccess: (path) => path !== null && onValue(path),
  });
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <div className="row">
          <Input {...control} name={name} spellCheck={false} value={value} onValue={onValue} />
          {pickers.map(([text, picker], index) => (
            <Button key={text} data-autofocus={index === 0 || undefined} onClick={() => pick.mutate(picker)}>
              {text}
            </Button>
          ))}
        </div>
      )}
    </Field>
  );
}
