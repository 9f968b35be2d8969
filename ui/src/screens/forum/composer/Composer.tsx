import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { FileCog, Library, Play } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { isStopped } from "../../../api/errors";
import type { Preflight } from "../../../api/generated";
import { modelsQuery, peopleQuery, query, queryClient } from "../../../api/queries";
import { call } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { optionsOf } from "../../../components/Choice";
import { Field, TextArea } from "../../../components/Field";
import { Notice } from "../../../components/Notice";
import { Pending } from "../../../components/Placeholder";
import { Segmented } from "../../../components/Segmented";
import { useText } from "../../../i18n";
import { formatAbout } from "../../../lib/format";
import { useKeys, withMod } from "../../../lib/keys";
import { useDebounced } from "../../../lib/useDebounced";
import { usePlace } from "../../../state/place";
import { showStarted } from "../started";
import { Downloads } from "./Downloads";
import { FeedPosts } from "./FeedPosts";
import { leadingWith, mistakesIn, takesMorePosts, toOptions, writerAfter, type FeedPost, type Form } from "./form";
import { NetworkFields } from "./NetworkFields";
import { PeoplePicker } from "./PeoplePicker";
import { PostPool } from "./PostPool";
import { ScenarioDialog } from "./ScenarioDialog";
import { Settings } from "./Settings";
import { change, useForm } from "./store";
import { Warnings } from "./Warnings";
import "./composer.css";

export function Composer() {
  const t = useText();
  const people = useQuery(peopleQuery);
  const form = useCurrentForm();
  const [tried, setTried] = useState(false);
  const [dialog, setDialog] = useState<"pool" | "scenario" | null>(null);
  const pane = useRef<HTMLElement>(null);
  const mistakes = tried ? mistakesIn(form) : [];

  const settled = useDebounced(form, 250);
  const complete = mistakesIn(settled).length === 0;
  const check = useQuery({ ...preflightQuery(settled), enabled: complete, placeholderData: keepPreviousData });
  const preflight = complete ? check.data : undefined;

  const start = useMutation({
    meta: { showsError: true },
    mutationFn: async (form: Form) => {
      // A fast hand can outrun the preflight. A caution that was not yet on show holds the start back once.
      const shown = cautions(preflight);
      const fresh = await queryClient.query({ ...preflightQuery(form), staleTime: 5_000 });
      if (cautions(fresh).some((caution) => !shown.includes(caution))) return;
      showStarted(await call("start_run", { people: form.people, options: toOptions(form) }));
      change({ ...leadingWith(undefined), morePosts: [] });
    },
  });
  const error = (start.variables === form ? start.error : null) ?? (complete ? check.error : null);

  const focusField = (name: string) => pane.current?.querySelector<HTMLElement>(`[name=${name}]`)?.focus();
  useEffect(() => focusField("post"), []);

  function submit() {
    const [mistake] = mistakesIn(form);
    setTried(true);
    if (mistake) focusField(mistake === "people" ? "search" : mistake);
    else if (!start.isPending) start.mutate(form);
  }
  function takeFromPool(post: FeedPost) {
    const adds = takesMorePosts(form.mode) && form.post.trim() !== "";
    change(adds ? { morePosts: [...form.morePosts, post] } : leadingWith(post));
  }
  const close = () => usePlace.setState({ composing: false });
  useKeys({ "mod+Enter": submit, Escape: close });

  return (
    <section ref={pane} className="composer pane grow" aria-label={t.forum.newThread}>
      <header className="pane-header">
        <h1 className="grow">{t.forum.newThread}</h1>
        <Button variant="quiet" icon={FileCog} onClick={() => setDialog("scenario")}>
          {t.composer.openScenario}
        </Button>
        <Button variant="quiet" keys="Esc" onClick={close}>
          {t.close}
        </Button>
      </header>
      <div className="pane-body">
        <div className="column stack">
          <div className="composer-mode">
            <Segmented
              label={t.composer.mode}
              value={form.mode}
              onValue={(mode) => change({ mode })}
              options={optionsOf(t.composer.modes)}
            />
            <p className="hint">{t.composer.modeHints[form.mode]}</p>
          </div>
          <div className="composer-post">
            <Field label={t.composer.post} error={mistakes.includes("post") && t.composer.emptyPost}>
              {(control) => (
                <TextArea
                  {...control}
                  name="post"
                  rows={3}
                  placeholder={t.composer.placeholder}
                  value={form.post}
                  onValue={(post) => change({ post, writtenBy: writerAfter(form.post, post, form.writtenBy) })}
                />
              )}
            </Field>
            <Button variant="quiet" icon={Library} onClick={() => setDialog("pool")}>
              {t.composer.pool}
            </Button>
          </div>
          {takesMorePosts(form.mode) && <FeedPosts posts={form.morePosts} hasPosters={form.mode === "network"} />}
          {people.data ? (
            <PeoplePicker
              onPicked={(people) => change({ people })}
              people={people.data.people}
              picked={form.people}
              missing={mistakes.includes("people")}
            />
          ) : (
            <Pending query={people} />
          )}
          {form.mode === "network" && <NetworkFields form={form} mistakes={mistakes} />}
          <Settings form={form} mistakes={mistakes} />
        </div>
      </div>
      <footer className="pane-footer">
        <div className="column composer-footer">
          {preflight && <Warnings preflight={preflight} onSwitch={(model) => change({ model })} />}
          {preflight && <Downloads preflight={preflight} />}
          {error && !isStopped(error) && <Notice tone="error">{error.message}</Notice>}
          <div className="row">
            <div className="grow hint">{preflight && <Estimate preflight={preflight} />}</div>
            <Button variant="primary" icon={Play} keys={withMod("↵")} disabled={start.isPending} onClick={submit}>
              {preflight?.download_bytes ? t.composer.downloadAndStart : t.composer.start}
            </Button>
          </div>
        </div>
      </footer>
      {dialog === "pool" && <PostPool onPick={takeFromPool} onClose={() => setDialog(null)} />}
      {dialog === "scenario" && <ScenarioDialog onClose={() => setDialog(null)} />}
    </section>
  );
}

function Estimate({ preflight }: { preflight: Preflight }) {
  const { composer } = useText();
  if (preflight.remote) return null;
  return <p>{composer.tokens(formatAbout(preflight.prompt_tokens), formatAbout(preflight.completion_tokens))}</p>;
}

/** The stored form, less any people or model that have since left the lab. */
function useCurrentForm(): Form {
  const form = useForm();
  const people = useQuery(peopleQuery).data?.people;
  const models = useQuery(modelsQuery).data?.models;
  return useMemo(() => {
    const known = new Set(people?.map(({ id }) => id));
    const modelGone = models?.every(({ name }) => name !== form.model);
    return { ...form, people: form.people.filter((id) => known.has(id)), model: modelGone ? null : form.model };
  }, [form, people, models]);
}

function preflightQuery(form: Form) {
  return query("preflight", { people: form.people, options: toOptions(form) });
}

function cautions(preflight: Preflight | undefined): string[] {
  if (!preflight) return [];
  const search = preflight.search ? [JSON.stringify(preflight.search)] : [];
  return [...preflight.warnings.map(({ kind }) => kind), ...(preflight.remote ? ["remote"] : []), ...search];
}
