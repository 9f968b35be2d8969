import { useState } from "react";
import type { SearchKind, SearchProvider } from "../../api/generated";
import { useCommand } from "../../api/queries";
import { optionsOf } from "../../components/Choice";
import { TextField } from "../../components/Field";
import { FormDialog } from "../../components/FormDialog";
import { Segmented } from "../../components/Segmented";
import { useText } from "../../i18n";
import { refreshSearch } from "./actions";

export const SERVICE_NAMES: Record<SearchKind, string> = { searxng: "SearXNG", brave: "Brave Search" };
const FIRST_ADDRESSES: Record<SearchKind, string> = { searxng: "", brave: "https://api.search.brave.com" };

export function SearchDialog({ provider, onClose }: { provider: SearchProvider | null; onClose: () => void }) {
  const { web } = useText();
  const [service, setService] = useState<SearchKind>(provider?.service ?? "searxng");
  const [address, setAddress] = useState(provider?.address ?? "");
  const [key, setKey] = useState("");
  const save = useCommand("set_search_provider", {
    showsError: true,
    onSuccess: () => {
      refreshSearch();
      onClose();
    },
  });
  function choose(next: SearchKind) {
    setService(next);
    setAddress(next === provider?.service ? provider.address : FIRST_ADDRESSES[next]);
    setKey("");
    save.reset();
  }
  return (
    <FormDialog
      title={web.set}
      action={web.save}
      status={save}
      isReady={address.trim() !== ""}
      onSubmit={() => save.mutate({ provider: { service, address, api_key: key.trim() || null } })}
      onClose={onClose}
    >
      <Segmented label={web.service} value={service} onValue={choose} options={optionsOf(SERVICE_NAMES)} />
      <TextField
        label={web.address}
        hint={web.addressHints[service]}
        name="address"
        placeholder={FIRST_ADDRESSES[service] || "http://localhost:8888"}
        spellCheck={false}
        data-autofocus
        value={address}
        onValue={setAddress}
      />
      {service === "brave" && (
        <TextField label={web.key} hint={web.keyHint} name="key" type="password" value={key} onValue={setKey} />
      )}
    </FormDialog>
  );
}
