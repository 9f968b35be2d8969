import { ClipboardList, FileUp, History, Plus, Sparkles, Users, UsersRound } from "lucide-react";
import { useRef, useState } from "react";
import { Button, IconButton } from "../../components/Button";
import { SearchBox } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { Pending, Placeholder } from "../../components/Placeholder";
import { VirtualGrid } from "../../components/VirtualGrid";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { useSortedByName } from "../../lib/byName";
import { useKeys } from "../../lib/keys";
import { beginImport } from "../import/store";
import { Editor } from "./Editor";
import { cardsOf } from "./edits";
import { GroupTools } from "./GroupTools";
import { Makers } from "./make/Makers";
import { openMaker } from "./make/store";
import { PanelList } from "./panels/PanelList";
import { PanelPane } from "./panels/PanelPane";
import { openPanel, useOpenPanel } from "./panels/store";
import { usePanels } from "./panels/usePanels";
import { PersonCard } from "./PersonCard";
import { blankProfile } from "./profile";
import { matchesSearch } from "./search";
import { beginPerson, lineageOf, openCard, useEditing } from "./store";
import { useAddExamples } from "./useAddExamples";
import { usePeople } from "./usePeople";
import "./people.css";

export function PeopleScreen() {
  const { people: text, studio, imports, shell } = useText();
  const { list, found: lab, open, edits } = usePeople();
  const people = useSortedByName(lab?.people);
  const side = useEditing((state) => state.side);
  const [search, setSearch] = useState("");
  const searchBox = useRef<HTMLInputElement>(null);
  const { addExamples, busy } = useAddExamples();
  const panelName = useOpenPanel(({ name }) => name);
  const panel = usePanels().data?.find(({ name }) => name === panelName);

  function create() {
    setSearch("");
    openPanel(null);
    beginPerson(blankProfile());
  }
  useKeys({
    n: create,
    "/": () => searchBox.current?.focus(),
    Escape: () => (open === null ? openPanel(null) : openCard(null)),
  });

  if (!lab) return <Pending query={list} />;
  const cards = cardsOf(people, edits);
  const members = panel && new Set([...panel.people, open]);
  const found = cards.filter(({ key, profile }) => (members?.has(key) ?? true) && matchesSearch(profile, search));
  const opened = cards.find(({ key }) => key === open);
  const ways = [
    { icon: ClipboardList, label: studio.questionnaire.open, onClick: () => openMaker("questionnaire") },
    { icon: History, label: studio.history.open, onClick: () => openMaker("history") },
    { icon: UsersRound, label: studio.crowd.open, onClick: () => openMaker("crowd") },
    { icon: FileUp, label: imports.open, onClick: () => beginImport([""]) },
  ];

  return (
    <div className="people" data-editing={Boolean(opened)} data-side={side !== null}>
      <section className="gallery pane">
        <header className="pane-header">
          <h1>{shell.screens.people}</h1>
          <span className="hint grow">{search || panel ? `${found.length} / ${cards.length}` : cards.length}</span>
          {opened ? (
            <IconButton icon={Plus} label={text.create} onClick={create} />
          ) : (
            <>
              {ways.map(({ label, ...way }) =>
                panel ? (
                  <IconButton key={label} label={label} {...way} />
                ) : (
                  <Button key={label} {...way}>
                    {label}
                  </Button>
                ),
              )}
              <Button variant="primary" icon={Plus} onClick={create}>
                {text.create}
              </Button>
            </>
          )}
        </header>
        <div className="gallery-tools">
          {cards.length > 0 && (
            <div className="row spread">
              <SearchBox ref={searchBox} label={text.search} value={search} onValue={setSearch} />
              {!opened && (
                <div className="row">
                  <GroupTools people={found.flatMap(({ person }) => person?.id ?? [])} />
                  <IconButton icon={Sparkles} label={text.addExamples} disabled={busy} onClick={addExamples} />
                </div>
              )}
            </div>
          )}
          {!opened && (cards.length > 0 || panel) && (
            <PanelList people={people} current={panel?.name ?? null} search={search} />
          )}
          {opened && panel && <span className="hint truncate">{`${text.panels.one} · ${panel.name}`}</span>}
          <Problems problems={lab.problems} />
          {cards.length > 0 && found.length === 0 && (
            <p className="muted">{panel?.people.length === 0 ? text.panels.nobodyLeft : text.noMatch}</p>
          )}
        </div>
        {cards.length === 0 ? (
          <Placeholder icon={Users} title={text.emptyTitle} text={text.emptyText}>
            <Button icon={Sparkles} disabled={busy} onClick={addExamples}>
              {text.addExamples}
            </Button>
          </Placeholder>
        ) : (
          <VirtualGrid
            key={`${opened ? "list" : "grid"} ${panel?.name ?? ""} ${search}`}
            className="gallery-cards"
            label={shell.screens.people}
            items={found}
            keyOf={({ key }) => key}
            rowHeight={opened ? 52 : 132}
            minColumnWidth={270}
            current={open}
          >
            {(card) => <PersonCard card={card} compact={Boolean(opened)} current={card === opened} />}
          </VirtualGrid>
        )}
      </section>
      {opened && <Editor key={lineageOf(opened.key)} card={opened} people={people} />}
      {!opened && panel && <PanelPane key={panel.name} panel={panel} people={people} />}
      <Makers />
    </div>
  );
}

function Problems({ problems }: { problems: string[] }) {
  const t = useText();
  if (problems.length === 0) return null;
  return (
    <Notice tone="warning">
      <details open={problems.length <= 2}>
        <summary>{t.people.problems(problems.length)}</summary>
        <ul className="problems">
          {problems.map((problem, index) => (
            <li key={index}>{translateMessage(problem)}</li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}
