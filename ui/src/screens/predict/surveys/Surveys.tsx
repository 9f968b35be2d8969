import { useQuery } from "@tanstack/react-query";
import { query } from "../../../api/queries";
import { Pending } from "../../../components/Placeholder";
import { Bin } from "../../../components/records/Bin";
import { useText } from "../../../i18n";
import { usePredictForm } from "../store";
import { WorkList } from "../WorkList";
import { REFRESH_MS, useIsSurveying } from "./conducting";
import { SurveyForm } from "./SurveyForm";
import { SurveyPane } from "./SurveyPane";

export function Surveys() {
  const { survey: text, forum } = useText();
  const isSurveying = useIsSurveying();
  const list = useQuery({
    ...query("list_surveys", { removed: false }),
    // Another program may be asking one too.
    refetchInterval: ({ state }) => (isSurveying || state.data?.some((one) => one.is_running) ? REFRESH_MS : false),
    refetchIntervalInBackground: true,
  });
  const removed = useQuery(query("list_surveys", { removed: true }));
  const open = usePredictForm((form) => form.survey);
  const shown = list.data?.find(({ id }) => id === open);
  return (
    <>
      <WorkList
        list={list}
        empty={text.none}
        current={shown?.id ?? null}
        onAdd={() => usePredictForm.setState({ survey: null })}
        onOpen={(survey) => usePredictForm.setState({ survey })}
        heading={({ name }) => name}
        detail={({ people, answers_done: done, answers_planned: planned }) =>
          done < planned ? text.answers(done, planned) : forum.people(people)
        }
        footer={<Bin removed={removed} heading={({ name }) => name} />}
      />
      {!list.data ? <Pending query={list} /> : shown ? <SurveyPane key={shown.id} summary={shown} /> : <SurveyForm />}
    </>
  );
}
