import { useQuery } from "@tanstack/react-query";
import { FolderInput, GraduationCap, ListChecks } from "lucide-react";
import { useState } from "react";
import { adaptersQuery, datasetsQuery } from "../../api/queries";
import { Button } from "../../components/Button";
import { optionsOf } from "../../components/Choice";
import { ListPane } from "../../components/ListPane";
import { Pending, Placeholder } from "../../components/Placeholder";
import { Segmented } from "../../components/Segmented";
import { useText } from "../../i18n";
import { useKeys } from "../../lib/keys";
import { ImportAdapter } from "./AdapterFiles";
import { AdapterPane } from "./AdapterPane";
import { AddItems } from "./AddItems";
import { DatasetPane } from "./DatasetPane";
import { NewTraining } from "./NewTraining";
import { openAdapter, openDataset, useTraining } from "./store";
import "./train.css";

export function TrainScreen() {
  const showing = useTraining((training) => training.showing);
  return <div className="split train">{showing === "datasets" ? <Datasets /> : <Adapters />}</div>;
}

function Switch() {
  const { train } = useText();
  return (
    <div className="train-switch">
      <Segmented
        label={train.show}
        value={useTraining((training) => training.showing)}
        onValue={(showing) => useTraining.setState({ showing })}
        options={optionsOf(train.lists)}
      />
    </div>
  );
}

function Datasets() {
  const { train, datasets: text } = useText();
  const list = useQuery(datasetsQuery);
  const open = useTraining((training) => training.dataset);
  const [isAdding, setAdding] = useState(false);
  const add = () => setAdding(true);
  useKeys({ n: add });
  if (!list.data) return <Pending query={list} />;
  const shown = list.data.find(({ name }) => name === open) ?? list.data[0];
  return (
    <>
      <ListPane
        lead={<Switch />}
        title={train.lists.datasets}
        add={train.add}
        onAdd={add}
        items={list.data.map((dataset) => ({ ...dataset, id: dataset.name }))}
        current={shown?.name ?? null}
        onOpen={openDataset}
        heading={({ name }) => name}
        facts={({ waiting, kept }) => text.counts(kept, waiting)}
      />
      {shown ? (
        <DatasetPane key={shown.name} dataset={shown} />
      ) : (
        <Placeholder icon={ListChecks} title={text.emptyTitle} text={text.emptyText}>
          <Button variant="primary" keys="N" onClick={add}>
            {text.create}
          </Button>
        </Placeholder>
      )}
      {isAdding && <AddItems onClose={() => setAdding(false)} />}
    </>
  );
}

function Adapters() {
  const { train: text } = useText();
  const list = useQuery(adaptersQuery);
  const open = useTraining((training) => training.adapter);
  const [dialog, setDialog] = useState<"train" | "import" | null>(null);
  const add = () => setDialog("train");
  useKeys({ n: add });
  if (!list.data) return <Pending query={list} />;
  const shown = list.data.find(({ name }) => name === open) ?? list.data[0];
  return (
    <>
      <ListPane
        lead={<Switch />}
        title={text.lists.adapters}
        add={text.add}
        onAdd={add}
        items={list.data.map((adapter) => ({ ...adapter, id: adapter.name }))}
        current={shown?.name ?? null}
        onOpen={openAdapter}
        heading={({ name }) => name}
        facts={({ training, problem }) =>
          problem ? text.unreadable : training ? text.statuses[training.status] : text.imported
        }
        footer={
          <Button variant="quiet" icon={FolderInput} onClick={() => setDialog("import")}>
            {text.import}
          </Button>
        }
      />
      {shown ? (
        <AdapterPane key={shown.name} name={shown.name} />
      ) : (
        <Placeholder icon={GraduationCap} title={text.emptyTitle} text={text.emptyText}>
          <Button variant="primary" keys="N" onClick={add}>
            {text.create}
          </Button>
        </Placeholder>
      )}
      {dialog === "train" && <NewTraining onClose={() => setDialog(null)} />}
      {dialog === "import" && <ImportAdapter onClose={() => setDialog(null)} />}
    </>
  );
}
