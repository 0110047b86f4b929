// A chart may have several procedures. The address says whose form is shown.

import { present } from "../core/lists";
import type { Plan } from "../core/plan";
import { all, one } from "./dom";

export const PROCEDURE = "procedure";

/** As the library chooses: by `procedure=`, or else the one that knows most of the inputs. */
export function showChosenForm(plans: Plan[]): Plan {
  const search = new URLSearchParams(location.search);
  const known = (plan: Plan) => [...search.keys()].filter((key) => plan.vocabulary.names.has(key));
  const [likeliest] = [...plans].sort(
    (first, second) => known(second).length - known(first).length,
  );
  const plan = plans.find(({ name }) => name === search.get(PROCEDURE)) ?? present(likeliest);

  const templates = all<HTMLTemplateElement>("template[data-procedure]");
  const own = templates.find(({ dataset }) => dataset.procedure === plan.name);
  if (own) one("#resolve").replaceChildren(own.content);
  return plan;
}
