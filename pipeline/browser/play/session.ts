// The fight that is on the screen, and what the player can do to it. The address is its record:
// each act writes the address, and Back, forward and reload read it.

import { present } from "../core/lists";
import { isPool } from "../interpreter/run";
import type { Given } from "../interpreter/situation";
import { chooseBattle, savedBattle } from "../page/settings";
import { addressOf, type Fight, MAIN, PINNED, readAddress } from "./address";
import * as edits from "./edits";
import { firstText, NO_ENTRY, ROLL, readEntry, SKIPPED, THROWN, withTexts } from "./entries";
import type { PlayForms } from "./forms";
import { lastChoices, logFight, noteChoice } from "./memory";
import { outcomeLines, stepLines } from "./report";
import { type Chain, isDecided, playThrough, type Stage, stageOf } from "./stages";

/** Rolls that a change of input took back, in case that change was only a correction. */
type TakenBack = { fight: Fight; stage: Stage; logId: string };

/** Where the screen should move to, once it is drawn. */
export type Move = "stay" | "top" | "odds" | { past: string };

export class Session {
  fight!: Fight;
  chain!: Chain;
  takenBack: TakenBack | null = null;
  /** What the screen alone remembers, such as which folds are open. */
  readonly scratch = new Map<string, string>();
  /** The inputs of each counter that is in use. */
  readonly counters = new Map<string, Given>();
  /** The keys of the stages that have been rolled, and then opened again. */
  readonly reopened = new Set<string>();
  private logId = "";
  private readonly choicesAtStart = new Map<string, string[]>();

  constructor(
    readonly play: PlayForms,
    readonly draw: (move: Move) => void,
  ) {
    this.readAddress();
  }

  readAddress(): void {
    this.setFight(readAddress(this.play.forms, location.search, savedBattle()));
    this.logId = typeof history.state?.logId === "string" ? history.state.logId : "";
    this.takenBack = null;
    this.counters.clear();
    this.reopened.clear();

    // The saved battle may be another by the time that the player comes Back to this address.
    const address = new URL(location.href);
    const battle = firstText(this.fight.main, "battle");
    if (battle && !address.searchParams.has("battle")) {
      address.searchParams.set("battle", battle);
      history.replaceState(history.state, "", address);
    }
  }

  get pinned(): Stage | undefined {
    const pairs = this.fight.later.get(PINNED);
    if (!pairs) return undefined;
    const { given, unread } = readEntry(this.fight.form, pairs);
    return stageOf(this.fight.form, edits.withoutRoll(this.fight.form, given), NO_ENTRY, unread);
  }

  get isLogged(): boolean {
    return Boolean(this.logId);
  }

  /** As they were when this fight began, so that no chip moves under the thumb. */
  lastChoices({ form }: Stage, name: string): string[] {
    const input = `${form.plan.chart} ${name}`;
    if (!this.choicesAtStart.has(input)) this.choicesAtStart.set(input, lastChoices(input));
    return present(this.choicesAtStart.get(input));
  }

  noteChoice({ form }: Stage, name: string, value: string): void {
    if (name === "battle") chooseBattle(value);
    else noteChoice(`${form.plan.chart} ${name}`, value);
  }

  setScratch(key: string, value: string): void {
    this.scratch.set(key, value);
    this.draw("stay");
  }

  reopen({ key }: Stage, isOpen: boolean): void {
    if (isOpen) this.reopened.add(key);
    else this.reopened.delete(key);
    this.draw(isOpen ? "stay" : { past: key });
  }

  changeInputs(stage: Stage, entry: Given): void {
    const { fight, chain, logId } = this;
    const takesRollsBack = edits.rolledSince(chain, stage).length > 0;
    if (takesRollsBack) this.takenBack = { fight, stage, logId };
    else if (this.takenBack?.stage.key !== stage.key) this.takenBack = null;
    if (stage.key === MAIN) this.logId = "";
    this.go(edits.withInputs(fight, chain, stage, entry), takesRollsBack, "stay");
  }

  /** An input that the roll has called for. */
  giveOutcome(stage: Stage, entry: Given): void {
    this.go(edits.withEntry(this.fight, stage.key, entry), false, "stay", true);
  }

  keepRolls(): void {
    const { fight, stage, logId } = present(this.takenBack);
    const now = [this.chain.setup, ...this.chain.stages].find(({ key }) => key === stage.key);
    this.takenBack = null;
    this.logId = logId;
    this.reopened.clear();
    const corrected = edits.withRollsOf(fight, stage, present(now).own);
    this.go(corrected, false, { past: stage.key }, true);
  }

  /** An empty `roll` takes the roll back. */
  roll(stage: Stage, roll: string, thrown = ""): void {
    this.rolled(stage, withTexts(withTexts(NO_ENTRY, ROLL, [roll]), THROWN, [thrown]));
  }

  skip(stage: Stage): void {
    this.rolled(stage, withTexts(NO_ENTRY, SKIPPED, ["yes"]));
  }

  throwDice(stage: Stage): void {
    const { dice } = present(stage.settled?.dice);
    const faces = dice.map((die) => present(die[Math.floor(Math.random() * die.length)]));
    const shown = faces.map((face) => face.shown).join(" ");
    const total = faces.reduce((sum, { worth }) => sum + worth, 0);
    this.roll(stage, isPool(stage.form.plan) ? shown : String(total), shown);
  }

  private rolled(stage: Stage, roll: Given): void {
    this.takenBack = null;
    this.reopened.clear();
    const isNextDieOfPool = isPool(stage.form.plan) && stage.own.has(ROLL) && !stage.answer;
    const fight = edits.withRoll(this.fight, this.chain, stage, roll);
    this.go(fight, !isNextDieOfPool, { past: stage.key }, true);
  }

  pin(given: Given, move: Move): void {
    if (given.size) this.reopened.add(this.chain.stages[0]?.key ?? MAIN);
    this.go(edits.withPin(this.fight, given), false, move);
  }

  /** The pinned choice comes back, and the present one is pinned in its place. */
  swapPin(): void {
    const swapped = { ...edits.startedOver(this.fight), main: present(this.pinned).own };
    this.begin(edits.withPin(swapped, this.fight.main), "stay");
  }

  next(): void {
    this.choicesAtStart.clear();
    this.begin(edits.nextFight(this.fight), "top");
  }

  startOver(): void {
    this.begin(edits.startedOver(this.fight), "top");
  }

  chooseForm(index: number): void {
    const form = present(this.play.forms[index]);
    const battle = firstText(this.fight.main, "battle");
    const { given } = readEntry(form, [["battle", battle]]);
    this.begin({ form, main: given, later: new Map(), unread: [] }, "stay");
  }

  /** For an answer with no roll, which is not logged until the player says that it stands. */
  addToLog(): void {
    this.go(this.fight, false, "stay", true);
  }

  private begin(fight: Fight, move: Move): void {
    this.logId = "";
    this.takenBack = null;
    this.scratch.clear();
    this.reopened.clear();
    this.counters.clear();
    this.go(fight, true, move);
  }

  private setFight(fight: Fight): void {
    this.fight = fight;
    this.chain = playThrough(fight, this.play.others);
  }

  /** Back goes to the last roll, and not to the last tap. */
  private go(fight: Fight, isNewStep: boolean, move: Move, isPlayed = false): void {
    this.setFight(fight);
    if ((isPlayed || this.logId) && isDecided(this.chain)) this.log();
    try {
      const write = isNewStep ? history.pushState : history.replaceState;
      write.call(history, { logId: this.logId }, "", addressOf(fight));
    } catch {
      // Safari refuses after many changes in a few seconds. The next one writes it all.
    }
    this.draw(move);
  }

  private log(): void {
    const { chain, fight, play } = this;
    const time = Date.now();
    this.logId ||= `${time}-${Math.random().toString(36).slice(2)}`;
    const page = present(play.shortcuts.get(fight.form.plan.chart)).address;
    logFight({
      id: this.logId,
      time,
      title: fight.form.plan.title,
      steps: stepLines(chain),
      outcome: outcomeLines(chain),
      address: page + addressOf(edits.withPin(fight)),
    });
  }
}
