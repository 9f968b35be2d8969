// Each area's file holds both languages. The Chinese half takes the type of the English half.

import type { Language } from "../api/generated";
import { backtest } from "./backtest";
import { browser } from "./browser";
import { charts } from "./charts";
import { claim } from "./claim";
import { common } from "./common";
import { composer } from "./composer";
import { datasets } from "./datasets";
import { desk } from "./desk";
import { evaluate } from "./evaluate";
import { fork } from "./fork";
import { forum } from "./forum";
import { imports } from "./imports";
import { memories } from "./memories";
import { messageTest } from "./messageTest";
import { models } from "./models";
import { network } from "./network";
import { networkForm } from "./networkForm";
import { paged } from "./paged";
import { people } from "./people";
import { predict } from "./predict";
import { rate } from "./rate";
import { raterLinks } from "./raterLinks";
import { records } from "./records";
import { shell } from "./shell";
import { steer } from "./steer";
import { studio } from "./studio";
import { survey } from "./survey";
import { templates } from "./templates";
import { train } from "./train";
import { turn } from "./turn";
import { upkeep } from "./upkeep";
import { web } from "./web";

function dictionary(language: Language) {
  return {
    ...common[language],
    shell: shell[language],
    forum: forum[language],
    composer: composer[language],
    templates: templates[language],
    steer: steer[language],
    fork: fork[language],
    network: network[language],
    networkForm: networkForm[language],
    paged: paged[language],
    charts: charts[language],
    claim: claim[language],
    memories: memories[language],
    turn: turn[language],
    people: people[language],
    studio: studio[language],
    imports: imports[language],
    predict: predict[language],
    messageTest: messageTest[language],
    survey: survey[language],
    records: records[language],
    backtest: backtest[language],
    evaluate: evaluate[language],
    rate: rate[language],
    raterLinks: raterLinks[language],
    desk: desk[language],
    datasets: datasets[language],
    train: train[language],
    models: models[language],
    upkeep: upkeep[language],
    browser: browser[language],
    web: web[language],
  };
}

export type Dictionary = ReturnType<typeof dictionary>;
export const dictionaries: Record<Language, Dictionary> = { en: dictionary("en"), zh: dictionary("zh") };
