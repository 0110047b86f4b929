// A whole fight is its page's address, under the names that the command line uses.
//
//     ?sp=4&range=1&roll=8  &morale-check.rating=3&morale-check.roll=5  &_pinned.sp=6
//      the chart's own roll   a follow-up, by its title                   the choice to compare with

import { present } from "../core/lists";
import type { Given } from "../interpreter/situation";
import { type Pairs, readEntry } from "./entries";
import { controlCalled, type Form, optionCalled } from "./forms";

export const MAIN = "";
export const PINNED = "_pinned";

const PROCEDURE = "procedure";
// What other sites add to a link to count clicks.
const TRACKER = /^utm_|clid$/;

/**
 * `later` has what was entered for each other step, as the address gives it: which form reads it
 * is not known until the fight has got there.
 */
export type Fight = {
  form: Form;
  main: Given;
  later: ReadonlyMap<string, Pairs>;
  unread: string[];
};

export function pairsOf(given: Given): [string, string][] {
  return [...given].flatMap(([name, texts]) => texts.map((text): [string, string] => [name, text]));
}

export function readAddress(forms: Form[], address: string, savedBattle: string): Fight {
  const search = new URLSearchParams(address);
  const form = chosenForm(forms, search);
  const own: [string, string][] = [];
  const later = new Map<string, [string, string][]>();
  for (const [key, text] of search) {
    const dot = key.lastIndexOf(".");
    if (controlCalled(form, key)) {
      own.push([key, text]);
    } else if (dot > 0) {
      const step = key.slice(0, dot);
      later.set(step, [...(later.get(step) ?? []), [key.slice(dot + 1), text]]);
    } else if (key !== PROCEDURE && key !== "battle" && !TRACKER.test(key)) {
      own.push([key, text]);
    }
  }
  if (takesSavedBattle(form, own, savedBattle)) own.push(["battle", savedBattle]);
  const { given, unread } = readEntry(form, own);
  return { form, main: given, later, unread };
}

/** A link that has an answer without a battle must have the same answer on every device. */
function takesSavedBattle(form: Form, own: [string, string][], savedBattle: string): boolean {
  const control = controlCalled(form, "battle");
  if (!control || !optionCalled(control.options, savedBattle)) return false;
  if (own.some(([name]) => name === "battle")) return false;
  return !own.length || Boolean(form.plan.inputs.get("battle")?.required);
}

/** As the library chooses: by `procedure=`, or else the one that knows most of the inputs. */
function chosenForm(forms: Form[], search: URLSearchParams): Form {
  const known = ({ plan }: Form) =>
    [...search.keys()].filter((key) => plan.vocabulary.names.has(key)).length;
  const [likeliest] = [...forms].sort((first, second) => known(second) - known(first));
  return forms.find(({ plan }) => plan.name === search.get(PROCEDURE)) ?? present(likeliest);
}

export function addressOf({ form, main, later }: Fight): string {
  const search = new URLSearchParams(form.plan.name ? { [PROCEDURE]: form.plan.name } : {});
  for (const [name, text] of pairsOf(main)) search.append(name, text);
  for (const [step, pairs] of later) {
    for (const [name, text] of pairs) search.append(`${step}.${name}`, text);
  }
  return `?${search}#resolve`;
}
