// The card on a game's page that tells what is saved for use with no signal, and saves the rest.

import { one, optional } from "../page/dom";
import { game } from "../page/settings";
import type { SaveRequest, SaveState } from "./messages";

const BYTES_IN_A_MEGABYTE = 1_000_000;

let listening: MessagePort | undefined;

/** Only the last request's answers are shown. */
export async function askWorker(action: SaveRequest["action"]): Promise<void> {
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  listening?.close();
  listening = port1;
  port1.onmessage = ({ data }) => show(data);
  const request: SaveRequest = { action, game: decodeURIComponent(game) };
  active?.postMessage(request, [port2]);
}

/** The first worker can be asked nothing until it has saved the site, which may take a while. */
export function showFirstSaving(worker: ServiceWorker): void {
  const card = optional("#offline");
  if (!card) return;
  const status = one("[role=status]", card);
  status.textContent = "Saving the charts…";
  card.hidden = false;
  worker.onstatechange = () => {
    if (worker.state === "installed") card.hidden = true; // A preview's worker never answers.
    if (worker.state !== "redundant") return;
    status.textContent =
      "The charts could not be saved. Open this page again with a better signal.";
  };
}

function words({ stage, isKept, saved, wanted }: SaveState): string {
  const count = `${saved} of ${wanted} files`;
  if (stage === "saving") return `Saving: ${count}…`;
  if (stage === "no-signal") return `Only ${count} are saved. The rest could not be fetched.`;
  if (stage === "no-room") return `Only ${count} are saved. This device has no room for more.`;
  if (isKept)
    return "Saved on this device, with its PDFs. It updates itself when you have a signal.";
  return "The charts are saved on this device. The PDFs are not.";
}

function show(state: SaveState): void {
  const card = optional("#offline");
  if (!card) return;
  card.hidden = false;
  one("[role=status]", card).textContent = words(state);

  const button = one<HTMLButtonElement>("button", card);
  button.hidden = false;
  const megabytes = Math.max(state.downloadBytes / BYTES_IN_A_MEGABYTE, 0.1).toFixed(1);
  const hasFailed = state.stage.startsWith("no-");
  if (hasFailed) {
    button.textContent = "Try again";
    button.onclick = () => askWorker("open");
  } else if (state.isKept) {
    button.textContent = "Remove the saved PDFs";
    button.onclick = () => askWorker("release");
  } else {
    button.textContent = `Save with PDFs (${megabytes} MB)`;
    button.onclick = keep;
  }
  button.classList.toggle("strong", hasFailed || !state.isKept);
}

function keep(): void {
  navigator.storage?.persist?.(); // Asks the browser not to clear it when space runs low.
  askWorker("keep");
}
