// The forms that a page carries. Each type is described in `playaid.publish.site.form`.

import { nameKey } from "../core/names";
import type { Plan, PlanStep } from "../core/plan";

export type Option = { value: string; label: string; keys: string[]; battles: string[] };

export type Control = {
  name: string;
  label: string;
  style: "chips" | "switch" | "scale" | "number" | "stepper" | "list" | "path";
  options: Option[];
  also: string[];
  place: "main" | "for-follow-up" | "more" | "with-choice" | "with-column" | "after-roll";
  in_part: boolean;
  counter: string;
};

export type Form = {
  plan: Plan;
  heading: string;
  controls: Control[];
  tones: ReadonlyMap<string, string>;
  otherwise: string;
  footnotes: ReadonlyMap<string, string>;
  asides: string[];
};

export type PlayForms = {
  forms: Form[];
  others: ReadonlyMap<string, Form>;
  shortcuts: ReadonlyMap<string, { title: string; address: string }>;
  notes: string[];
};

export function controlCalled({ controls }: Form, name: string): Control | undefined {
  const own = controls.find((control) => control.name === name);
  return own ?? controls.find(({ also }) => also.includes(name));
}

/** Until the battle is known, every battle's options are open. */
export function optionsAt(battle: string, { options }: Control): Option[] {
  return options.filter(({ battles }) => !battle || !battles.length || battles.includes(battle));
}

export function optionCalled(options: Option[], text: string): Option | undefined {
  const own = options.find(({ value }) => value === text);
  return own ?? options.find(({ keys }) => keys.includes(nameKey(text)));
}

export function stepOf<Kind extends PlanStep["kind"]>(plan: Plan, kind: Kind) {
  const steps = [...plan.steps, ...plan.after_roll];
  return steps.find((step): step is Extract<PlanStep, { kind: Kind }> => step.kind === kind);
}
