import { useIsMutating, useMutation } from "@tanstack/react-query";
import { create } from "zustand";
import type { MessageTestView, ViewOptions } from "../../../api/generated";
import { query, queryClient } from "../../../api/queries";
import { useLanguage } from "../../../i18n";
import { usePredictForm } from "../store";

/** The id of a test that a read-only lab could not save. Only this window has its result. */
export const UNSAVED = "w0";
export const useUnsavedTest = create<MessageTestView | null>(() => null);

const mutationKey = ["message test"];

/** Runs one message test at a time, and opens it when it is done, also if the user has left the screen. */
export function useTesting() {
  const shown: ViewOptions = { by: null, language: useLanguage() };
  const { mutate } = useMutation({
    mutationKey,
    mutationFn: (test: (shown: ViewOptions) => Promise<MessageTestView>) => test(shown),
    onSuccess: async (view) => {
      const test = view.summary.id;
      if (test === UNSAVED) useUnsavedTest.setState(view, true);
      else queryClient.setQueryData(query("open_message_test", { test, shown }).queryKey, view);
      await queryClient.invalidateQueries({ queryKey: ["list_message_tests"] });
      usePredictForm.setState({ test });
    },
  });
  return { run: mutate, isTesting: useIsMutating({ mutationKey }) > 0 };
}
