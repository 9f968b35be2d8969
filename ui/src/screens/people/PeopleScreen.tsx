import { useQuery } from "@tanstack/react-query";
import { FileUp, Plus, Sparkles, Users } from "lucide-react";
import { useRef, useState } from "react";
import { peopleQuery } from "../../api/queries";
import { Button, IconButton } from "../../components/Button";
import { SearchBox } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { Pending, Placeholder } from "../../components/Placeholder";
import { VirtualGrid } from "../../components/VirtualGrid";
import { useText } from "../../i18n";
import { useKeys } from "../../lib/keys";
import { matchesSearch } from "../../lib/search";
import { Editor } from "./Editor";
import { cardsOf } from "./edits";
import { PersonCard } from "./PersonCard";
import { blankProfile } from "./profile";
import { beginPerson, openCard, useEditing } from "./store";
import { useAddPeople } from "./useAddPeople";
import "./people.css";

export function PeopleScreen() {
  const { people: text, shell } = useText();
  const list = useQuery(peopleQuery);
  const { open, edits } = useEditing();
  const [search, setSearch] = useState("");
  const searchBox = useRef<HTMLInputElement>(null);
  const { addExamples, importFile, busy } = useAddPeople();

  function create() {
    setSearch("");
    beginPerson(blankProfile());
  }
  useKeys({ n: create, "/": () => searchBox.current?.focus(), Escape: () => openCard(null) });

  if (!list.data) return <Pending query={list} />;
  const cards = cardsOf(list.data.people, edits);
  const found = cards.filter(({ profile }) => matchesSearch(profile, search));
  const opened = cards.find(({ key }) => key === open);
  const actions = [
    { icon: Sparkles, label: text.addExamples, onClick: addExamples, disabled: busy },
    { icon: FileUp, label: text.import, onClick: importFile, disabled: busy },
    { icon: Plus, label: text.create, onClick: create },
  ];
  const buttons = (primary: number) =>
    actions.map(({ label, ...action }, index) => (
      <Button key={label} variant={index === primary ? "primary" : "plain"} {...action}>
        {label}
      </Button>
    ));

  return (
    <div className="people" data-editing={Boolean(opened)}>
      <section className="gallery pane">
        <header className="pane-header">
          <h1>{shell.screens.people}</h1>
          <span className="hint grow">{list.data.people.length}</span>
          {opened
            ? actions.map((action) => <IconButton key={action.label} {...action} />)
            : cards.length > 0 && buttons(2)}
        </header>
        <div className="gallery-tools">
          {cards.length > 0 && <SearchBox ref={searchBox} label={text.search} value={search} onValue={setSearch} />}
          <Problems problems={list.data.problems} />
          {cards.length > 0 && found.length === 0 && <p className="muted">{text.noMatch}</p>}
        </div>
        {cards.length === 0 ? (
          <Placeholder icon={Users} title={text.emptyTitle} text={text.emptyText}>
            {buttons(0)}
          </Placeholder>
        ) : (
          <VirtualGrid
            key={opened ? "list" : "grid"}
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
      {opened && <Editor key={opened.key} card={opened} />}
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
            <li key={index}>{problem}</li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}
