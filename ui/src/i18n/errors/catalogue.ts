import { files } from "./files";
import { lab } from "./lab";
import { models } from "./models";
import { network } from "./network";
import { people } from "./people";
import { phrases } from "./phrases";
import { research } from "./research";
import { runs } from "./runs";
import { server } from "./server";
import { system } from "./system";
import { training } from "./training";
import type { Catalogue } from "./translator";
import { web } from "./web";

export const catalogue: Catalogue = {
  messages: [...files, ...people, ...runs, ...network, ...research, ...models, ...training, ...lab, ...web, ...server],
  phrases: [...phrases, ...system],
};
