import { Copy } from "lucide-react";
import { useState } from "react";
import type { StudyId } from "../../api/generated";
import { refresh, useCommand } from "../../api/queries";
import { IN_BROWSER } from "../../api/transport";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field, TextArea, TextField } from "../../components/Field";
import { FormDialog } from "../../components/FormDialog";
import { Notice } from "../../components/Notice";
import { useText } from "../../i18n";
import { copy } from "../../lib/clipboard";
import { isLoopback, raterLink, serverAddress } from "./links";
import { useRating } from "./store";

interface Props {
  study: StudyId;
  /** Those who have a link already. */
  linked: string[];
  onClose: () => void;
}

export function NewLink({ study, linked, onClose }: Props) {
  const { rate, raterLinks: text } = useText();
  const usual = IN_BROWSER ? new URL(".", location.href).href : "http://127.0.0.1:8642";
  const [address, setAddress] = useState(useRating.getState().server ?? usual);
  const [rater, setRater] = useState("");
  const add = useCommand("add_rater_link", {
    showsError: true,
    onSuccess: () => {
      useRating.setState({ server: address === usual ? null : address });
      refresh("list_rater_links");
    },
  });
  const server = serverAddress(address);
  if (add.data && server) {
    return <MadeLink rater={add.data.rater} link={raterLink(server, add.data.token)} onClose={onClose} />;
  }
  return (
    <FormDialog
      title={text.add}
      action={text.add}
      status={add}
      isReady={rater.trim() !== "" && server !== null}
      onSubmit={() => add.mutate({ study, rater: rater.trim() })}
      onClose={onClose}
    >
      <TextField
        data-autofocus
        label={rate.theirName}
        name="colleague"
        maxLength={60}
        value={rater}
        onValue={setRater}
      />
      <TextField
        label={text.address}
        hint={server && isLoopback(server) ? text.loopback : undefined}
        error={server === null && text.badAddress}
        name="address"
        spellCheck={false}
        readOnly={add.isPending}
        value={address}
        onValue={setAddress}
      />
      {linked.includes(rater.trim()) && <Notice tone="warning">{text.replaces(rater.trim())}</Notice>}
    </FormDialog>
  );
}

function MadeLink({ rater, link, onClose }: { rater: string; link: string; onClose: () => void }) {
  const t = useText();
  return (
    <Dialog title={t.raterLinks.linkFor(rater)} description={t.raterLinks.shownOnce} onClose={onClose}>
      <Field label={t.raterLinks.link}>
        {(control) => (
          <TextArea
            {...control}
            name="link"
            readOnly
            value={link}
            onValue={() => null}
            onFocus={({ target }) => target.select()}
          />
        )}
      </Field>
      <div className="dialog-actions">
        <Button onClick={onClose}>{t.raterLinks.done}</Button>
        <Button variant="primary" icon={Copy} data-autofocus onClick={() => void copy(link, t)}>
          {t.copy}
        </Button>
      </div>
    </Dialog>
  );
}
