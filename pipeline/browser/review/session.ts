// Talk to the server, and hold what it last said.

import { one, optional } from "../page/dom";
import type { Change, State } from "./data";

const TOKEN = one<HTMLMetaElement>('meta[name="playaid-token"]').content;
const EDITED_MEANWHILE = 409;
const SECONDS_OF_GOOD_NEWS = 2.5;
const STOPPED = "The review has stopped, so that was not saved. Run playaid review again.";

/** Why the state is new: it decides which doubt is shown, and where the keyboard goes. */
export type Cause = "load" | "answer" | "edit" | "undo";

class Refused extends Error {
  constructor(
    words: string,
    readonly status: number,
  ) {
    super(words);
  }
}

export async function ask<Answer>(address: string, change?: object): Promise<Answer> {
  const headers = { "Content-Type": "application/json", "X-Playaid-Token": TOKEN };
  const post = { method: "POST", headers, body: JSON.stringify(change) };
  const response = await fetch(address, change ? post : {}).catch(() => null);
  if (!response) throw new Refused(STOPPED, 0);
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.refusal, response.status);
  return answer;
}

let fading = 0;

/** A refusal stays until the next change. In a dialog, it is said there. */
export function say(words: string, isRefusal = false): void {
  const notice = one("#notice");
  const inDialog = isRefusal && optional("dialog[open] .refusal");
  clearTimeout(fading);
  notice.textContent = inDialog ? "" : words;
  notice.className = isRefusal ? "refused" : "";
  if (inDialog) inDialog.textContent = words;
  if (!isRefusal && !words.endsWith("…")) {
    fading = setTimeout(() => notice.replaceChildren(), SECONDS_OF_GOOD_NEWS * 1000);
  }
}

export class Session {
  private isBusy = false;
  private requests = 0;

  constructor(
    public state: State,
    private readonly show: (cause: Cause, before: State) => void,
  ) {}

  /** Turn to a chart, or see whether the files have been edited. `turned` draws a mere turn. */
  async load(chart = this.state.chart?.name ?? "", turned?: () => void): Promise<void> {
    if (this.isBusy) return;
    const request = ++this.requests;
    try {
      const state = await ask<State>(`state?chart=${encodeURIComponent(chart)}`);
      const isUnedited = state.version === this.state.version;
      if (request !== this.requests || (isUnedited && chart === this.state.chart?.name)) return;
      if (isUnedited && turned) {
        this.state = state;
        turned();
      } else {
        this.take(state, "load");
      }
    } catch (error) {
      say((error as Refused).message, true);
    }
  }

  /** Whether it was saved. A key that is pressed meanwhile must not answer a doubt unseen. */
  async change(change: Change, cause: Cause = "edit", saying = "Saving…"): Promise<boolean> {
    if (this.isBusy) return false;
    this.setBusy(true);
    this.requests++;
    say(saying);
    try {
      const { version, chart } = this.state;
      const state = await ask<State>("change", { version, showing: chart?.name, ...change });
      this.setBusy(false);
      say(cause === "undo" ? "Undone." : state.version === version ? "Confirmed." : "Saved.");
      this.take(state, cause);
      return true;
    } catch (error) {
      this.setBusy(false);
      if ((error as Refused).status === EDITED_MEANWHILE) await this.load();
      say((error as Refused).message, true);
      return false;
    }
  }

  private take(state: State, cause: Cause): void {
    const before = this.state;
    this.state = state;
    this.show(cause, before);
  }

  private setBusy(isBusy: boolean): void {
    this.isBusy = isBusy;
    one("main").setAttribute("aria-busy", String(isBusy));
  }
}
