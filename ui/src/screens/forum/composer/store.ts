import type { PersonId, Plan } from "../../../api/generated";
import { query, queryClient } from "../../../api/queries";
import { labStore } from "../../../state/labStore";
import { openComposer } from "../../../state/place";
import { BLANK_FORM, fromPlan, upgraded, type Form } from "./form";

export const useForm = labStore<Form>("composer", BLANK_FORM, upgraded);

export function change(fields: Partial<Form>): void {
  useForm.setState(fields);
}

export function composeWith(person: PersonId): void {
  change({ people: [...new Set([...useForm.getState().people, person])] });
  openComposer();
}

export const builtInQuery = { ...query("built_in_templates", {}), staleTime: Infinity };

export async function reuse(plan: Plan): Promise<void> {
  change(fromPlan(plan, await queryClient.query(builtInQuery), useForm.getState().network));
}
