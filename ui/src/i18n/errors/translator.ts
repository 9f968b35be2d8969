/**
 * A message as the Rust source writes it, and its Chinese. There, `{2}` stands for what the second placeholder held,
 * as it is (a name, a path, a number), and `{*2}` for its translation (a cause).
 */
export type Entry = readonly [english: string, chinese: string];

export interface Catalogue {
  messages: Entry[];
  /** These match only inside another message. */
  phrases: Entry[];
}

interface Template {
  fixed: string[];
  chinese: string;
}

interface Translation {
  text: string;
  /** How many characters of the English the catalogue accounts for. */
  known: number;
}

// With these two limits, the work is at most a constant times the message's length.
const LONGEST_MESSAGE = 4000;
const MOST_PARTS = 100;

const PLACEHOLDER = /\{[\w:.?]*\}/;
const REFERENCE = /\{(\*?)(\d)\}/g;
/** Ways in which Rust strings messages together, or puts a file's name before one. */
const JOINTS = templates([
  ["{}\n{}", "{*1}\n{*2}"],
  ["{}: {}", "{1}：{*2}"],
  ["{}. {}", "{*1}。{*2}"],
  ["{}; {}", "{*1}；{*2}"],
]);

/** The words around a template's placeholders. */
export function fixedParts(english: string): string[] {
  return english.split(PLACEHOLDER);
}

/** Where several templates fit, the one that accounts for most of the English wins, and then the outermost. */
export function translator(catalogue: Catalogue): (message: string) => string {
  const messages = templates(catalogue.messages);
  const parts = [...messages, ...templates(catalogue.phrases)];
  return (message) => {
    if (message.length > LONGEST_MESSAGE) return message;
    const done = new Map<string, Translation>();
    let partsLeft = MOST_PARTS;

    function translate(text: string, candidates: Template[]): Translation {
      const unknown = { text, known: 0 };
      if (partsLeft-- <= 0) return unknown;
      return best(text, candidates) ?? best(text, JOINTS, true) ?? unknown;
    }
    function translatePart(text: string): Translation {
      const translation = done.get(text) ?? translate(text, parts);
      done.set(text, translation);
      return translation;
    }
    function best(text: string, candidates: Template[], areJoints = false): Translation | undefined {
      const fits = candidates.flatMap(({ fixed, chinese }) => {
        const held = captures(text, fixed);
        if (!held) return [];
        let known = areJoints ? 0 : fixed.join("").length;
        const filled = chinese.replace(REFERENCE, (_, star: string, number: string) => {
          const part = held[Number(number) - 1] ?? "";
          const translation = star ? translatePart(part) : { text: part, known: 0 };
          known += translation.known;
          return translation.text;
        });
        const start = fixed[0] === "" ? (held[0]?.length ?? 0) : 0;
        return known > 0 ? [{ text: filled, known, start }] : [];
      });
      return fits.sort((a, b) => b.known - a.known || a.start - b.start)[0];
    }
    return translate(message, messages).text;
  };
}

function templates(entries: Entry[]): Template[] {
  return entries.map(([english, chinese]) => ({ fixed: fixedParts(english), chinese }));
}

/** What each placeholder holds, if the whole text fits. Each takes as little as it can, and none is empty. */
function captures(text: string, fixed: string[]): string[] | null {
  const [first = "", last = ""] = [fixed[0], fixed.at(-1)];
  if (fixed.length === 1) return text === first ? [] : null;
  if (!text.startsWith(first) || !text.endsWith(last)) return null;
  const held = [];
  let from = first.length;
  for (const words of fixed.slice(1, -1)) {
    const at = text.indexOf(words, from + 1);
    if (at < 0) return null;
    held.push(text.slice(from, at));
    from = at + words.length;
  }
  const end = text.length - last.length;
  return from < end ? [...held, text.slice(from, end)] : null;
}
