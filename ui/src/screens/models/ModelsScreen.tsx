import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { modelsQuery } from "../../api/queries";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { Pending } from "../../components/Placeholder";
import { useText } from "../../i18n";
import { AddModel } from "./AddModel";
import { ModelRow } from "./ModelRow";
import { Overview } from "./Overview";
import { SearchCard } from "./SearchCard";
import "./models.css";

export function ModelsScreen() {
  const { models: text, shell } = useText();
  const list = useQuery(modelsQuery);
  const [adding, setAdding] = useState(false);
  const models = list.data;
  if (!models) return <Pending query={list} />;
  return (
    <section className="models pane grow">
      <header className="pane-header">
        <h1 className="grow">{shell.screens.models}</h1>
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {text.add}
        </Button>
      </header>
      <div className="pane-body">
        <div className="column stack">
          {models.machine.offline && <Notice tone="info">{text.offline}</Notice>}
          <Overview models={models} />
          <table className="catalogue" aria-label={shell.screens.models}>
            <thead>
              <tr>
                {Object.entries(text.columns).map(([column, title]) => (
                  <th key={column} scope="col" className={`catalogue-${column}`}>
                    {title}
                  </th>
                ))}
                <th scope="col" aria-label={text.actions} />
              </tr>
            </thead>
            {models.models.map((model) => (
              <ModelRow key={model.name} model={model} models={models} />
            ))}
          </table>
          <SearchCard />
        </div>
      </div>
      {adding && <AddModel models={models.models} onClose={() => setAdding(false)} />}
    </section>
  );
}
