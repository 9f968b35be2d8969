import type { PersonId } from "../../../api/generated";
import { labStore } from "../../../state/labStore";
import { openComposer } from "../../../state/place";
import { BLANK_FORM, type Form } from "./form";

export const useForm = labStore<Form>("composer", BLANK_FORM);

export function change(fields: Partial<Form>): void {
  useForm.setState(fields);
}

export function composeWith(person: PersonId): void {
  change({ people: [...new Set([...useForm.getState().people, person])] });
  openComposer();
}
