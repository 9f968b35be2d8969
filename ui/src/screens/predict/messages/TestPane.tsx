import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { useState } from "react";
import type { MessageTestSummary } from "../../../api/generated";
import { query } from "../../../api/queries";
import { call } from "../../../api/transport";
import { IconButton } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { Pending } from "../../../components/Placeholder";
import { ExportButton } from "../../../components/records/ExportButton";
import { LabelButton } from "../../../components/records/LabelButton";
import { RecordNote } from "../../../components/records/RecordNote";
import { RemoveButton } from "../../../components/records/RemoveButton";
import { JobProgress } from "../../../components/WorkProgress";
import { useLanguage, useText } from "../../../i18n";
import { translateMessages } from "../../../i18n/errors";
import { useKeys } from "../../../lib/keys";
import { BarChartCard, CaveatsCard, MakeUpCard, SplitBy } from "../ResultParts";
import { ActionTables } from "./ActionTables";
import { AgreementTables } from "./AgreementTables";
import { Evidence } from "./Evidence";
import { Headline } from "./Headline";
import { Readers } from "./Readers";
import { SampleReplies } from "./SampleReplies";
import { UNSAVED, useTesting, useUnsavedTest } from "./useTesting";

export function TestPane({ summary }: { summary: MessageTestSummary }) {
  const { messageTest: text, predict } = useText();
  const { id: test, name, note, posts, audience, warnings } = summary;
  const [by, setBy] = useState<string | null>(null);
  const [seat, setSeat] = useState<number | null>(null);
  const { run, isTesting } = useTesting();
  const isSaved = test !== UNSAVED;
  const unsaved = useUnsavedTest();
  const fetched = useQuery({
    ...query("open_message_test", { test, shown: { by, language: useLanguage() } }),
    enabled: isSaved,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  useKeys({ Escape: () => setSeat(null) });
  const view = isSaved ? fetched.data : unsaved;
  const reader = seat === null ? undefined : view?.readers[seat];
  const splits = view?.splits.filter((split) => split.by === "" || split.by === by) ?? [];
  return (
    <>
      <section className="message-test pane grow" aria-label={name} data-record={test}>
        <header className="pane-header">
          <h2 className="grow truncate">{name}</h2>
          {isSaved && (
            <>
              <div className="record-tools">
                <LabelButton record={summary} />
                <IconButton
                  icon={RotateCw}
                  label={predict.again}
                  disabled={isTesting}
                  onClick={() => run((shown) => call("rerun_test", { test, shown }))}
                />
                <RemoveButton record={test} />
              </div>
              <ExportButton record={test} by={by} />
            </>
          )}
        </header>
        <RecordNote note={note} />
        <div className="job-strip">
          <JobProgress job="prediction" />
        </div>
        {view ? (
          <div className="pane-body report">
            <Headline view={view} />
            <SplitBy attributes={view.attributes} by={by} onBy={setBy} />
            <BarChartCard chart={view.chart} title={text.chart} hint={text.chartHint} stem={`kith-${test}`} />
            <AgreementTables splits={splits} wordings={posts.length} />
            <ActionTables key={by} splits={splits} />
            <SampleReplies readers={view.readers} posts={posts} />
            <Readers readers={view.readers} seat={seat} onSeat={setSeat} />
            <MakeUpCard groups={view.make_up} />
            <CaveatsCard caveats={view.caveats} />
            {warnings.length > 0 && <Notice tone="warning">{translateMessages(warnings)}</Notice>}
          </div>
        ) : (
          <Pending query={fetched} />
        )}
      </section>
      {reader && (
        <Evidence key={seat} audience={audience} predictions={reader.predictions} onClose={() => setSeat(null)} />
      )}
    </>
  );
}
