import { useQuery } from "@tanstack/react-query";
import { query } from "../../../api/queries";
import { Pending } from "../../../components/Placeholder";
import { Bin } from "../../../components/records/Bin";
import { useText } from "../../../i18n";
import { usePredictForm } from "../store";
import { WorkList } from "../WorkList";
import { TestForm } from "./TestForm";
import { TestPane } from "./TestPane";
import { UNSAVED, useUnsavedTest } from "./useTesting";

export function MessageTests() {
  const { messageTest: text, forum } = useText();
  const list = useQuery(query("list_message_tests", { removed: false }));
  const removed = useQuery(query("list_message_tests", { removed: true }));
  const open = usePredictForm((form) => form.test);
  const unsaved = useUnsavedTest();
  const shown = open === UNSAVED ? unsaved?.summary : list.data?.find(({ id }) => id === open);
  return (
    <>
      <WorkList
        list={list}
        empty={text.none}
        current={shown?.id ?? null}
        onAdd={() => usePredictForm.setState({ test: null })}
        onOpen={(test) => usePredictForm.setState({ test })}
        heading={({ name }) => name}
        detail={({ people }) => forum.people(people)}
        footer={<Bin removed={removed} heading={({ name }) => name} />}
      />
      {!list.data ? <Pending query={list} /> : shown ? <TestPane key={shown.id} summary={shown} /> : <TestForm />}
    </>
  );
}
