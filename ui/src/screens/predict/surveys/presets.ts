import type { Language } from "../../../api/generated";
import type { Dictionary } from "../../../i18n/dictionaries";

/** Ready-made options. A survey's language need not be the window's, so both are on offer. */
export const PRESETS: Record<keyof Dictionary["survey"]["presets"], Record<Language, string[]>> = {
  agreement: {
    en: ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"],
    zh: ["非常不同意", "不同意", "既不同意也不反对", "同意", "非常同意"],
  },
  support: {
    en: ["Strongly oppose", "Somewhat oppose", "Somewhat support", "Strongly support"],
    zh: ["强烈反对", "有些反对", "比较支持", "非常支持"],
  },
  frequency: {
    en: ["Never", "Rarely", "Sometimes", "Often", "Always"],
    zh: ["从不", "很少", "有时", "经常", "总是"],
  },
  yesNo: { en: ["Yes", "No"], zh: ["是", "否"] },
};
