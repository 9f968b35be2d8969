import { useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { RunSummary, Speaker } from "../../../api/generated";
import { query, refresh, useCommand } from "../../../api/queries";
import { Avatar } from "../../../components/Avatar";
import { IconButton } from "../../../components/Button";
import { Confirm } from "../../../components/Dialog";
import { PersonChoice } from "../../../components/PersonChoice";
import { Pending } from "../../../components/Placeholder";
import { SidePanel } from "../../../components/SidePanel";
import { WorkProgress } from "../../../components/WorkProgress";
import { useText } from "../../../i18n";
import { ask, catchUp, clearInterview, dropQuestion, typeQuestion, useInterview } from "../../../live/interviews";
import { useWork } from "../../../live/store";
import { usePlace } from "../../../state/place";
import { Flags } from "../Chips";
import { Passages } from "../inspector/Sources";
import { SendBox } from "./SendBox";

export function Interview({ summary, onClose }: { summary: RunSummary; onClose: () => void }) {
  const chosen = usePlace((place) => place.interviewee);
  const person = summary.people.find(({ id }) => id === chosen) ?? summary.people[0];
  return person && <Conversation key={person.id} summary={summary} person={person} onClose={onClose} />;
}

function Conversation({ summary, person, onClose }: { summary: RunSummary; person: Speaker; onClose: () => void }) {
  const { steer, turn } = useText();
  const task = { kind: "interview", run: summary.id, person: person.id } as const;
  const { exchanges, typed } = useInterview(task);
  const work = useWork(task);
  const asking = useCommand("interview", { onError: () => dropQuestion(task) });
  const kept = useQuery({ ...query("list_interviews", { run: summary.id }), gcTime: 0 });
  useEffect(() => {
    const own = kept.data?.filter((exchange) => exchange.person === person.id) ?? [];
    catchUp({ kind: "interview", run: summary.id, person: person.id }, own);
  }, [kept.data, summary.id, person.id]);
  const [isRemoving, setRemoving] = useState(false);
  const remove = useCommand("remove_interview", {
    onSuccess: () => {
      clearInterview(task);
      refresh("list_interviews");
    },
  });
  const busy = exchanges.at(-1)?.done === false;
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    end.current?.scrollIntoView({ block: "nearest" });
  }, [exchanges]);
  useEffect(() => {
    document.querySelector<HTMLElement>("[name=question]")?.focus();
  }, []);

  function send() {
    const earlier = exchanges.map(({ question, answer }) => ({ question, answer: answer?.text ?? "" }));
    ask(task, typed);
    asking.mutate({ run: summary.id, person: person.id, earlier, question: typed });
  }

  const heading = (
    <>
      <Avatar person={person.id} name={person.name} />
      <div className="grow">
        <PersonChoice
          name="interviewee"
          aria-label={steer.interviewee}
          people={summary.people}
          value={person.id}
          onValue={(interviewee) => usePlace.setState({ interviewee })}
        />
      </div>
      <IconButton
        icon={Trash2}
        label={steer.remove}
        disabled={busy || exchanges.length === 0}
        onClick={() => setRemoving(true)}
      />
    </>
  );
  const footer = (
    <SendBox
      name="question"
      placeholder={steer.question(person.name)}
      action={steer.ask}
      text={typed}
      busy={busy}
      onText={(text) => typeQuestion(task, text)}
      onSend={send}
    />
  );
  return (
    <SidePanel className="interview" label={steer.interview} heading={heading} footer={footer} onClose={onClose}>
      <p className="part hint">{steer.private(person.name)}</p>
      {!kept.data && <Pending query={kept} />}
      {exchanges.map(({ question, answer, done }, index) => (
        <section key={index} className="exchange" aria-busy={!done}>
          <p className="exchange-question prose" dir="auto">
            {question}
          </p>
          <p className="exchange-answer prose" dir="auto">
            {answer?.text || (!done && <span className="message-step">{turn.doing.think}</span>)}
          </p>
          {answer && <Flags flags={answer.flags} />}
          {answer && <Passages passages={answer.passages} />}
        </section>
      ))}
      {work?.progress && (
        <div className="part">
          <WorkProgress work={work} />
        </div>
      )}
      <div ref={end} />
      {isRemoving && (
        <Confirm
          title={steer.remove}
          text={steer.removeText(person.name)}
          action={steer.removeAction}
          onConfirm={() => remove.mutate({ run: summary.id, person: person.id })}
          onClose={() => setRemoving(false)}
        />
      )}
    </SidePanel>
  );
}
