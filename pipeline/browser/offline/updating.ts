// Start the service worker, and have a page that is open take a correction once it is saved.

import { make, optional } from "../page/dom";
import { game, root, stamp } from "../page/settings";
import { LATE_COPY } from "./messages";
import { askWorker, showFirstSaving } from "./saving";

const MINUTES_BETWEEN_CHECKS = 10;
// On a poor signal the saving may take minutes, which is too long to show a wrong chart.
const PATIENCE_FOR_A_NEW_WORKER_MS = 5000;

// Read as the script starts, before the play screen writes a state of its own.
const wasReloadedFor: string | undefined = history.state?.reloadedFor;

export async function startOffline(): Promise<void> {
  if (!location.protocol.startsWith("http") || !navigator.serviceWorker) return;
  const workers = navigator.serviceWorker;
  sayIfUpdated();
  workers.addEventListener("controllerchange", onNewCopy);
  workers.onmessage = ({ data }) => {
    if (data === LATE_COPY) reloadIfChanged();
  };

  // The worker changes whenever a file of the site does, so to look for one is to look for both.
  async function check(): Promise<void> {
    if (document.hidden) return;
    try {
      const registration = await workers.register(`${root}sw.js`, { updateViaCache: "none" });
      if (registration.active) await registration.update();
      else if (registration.installing) showFirstSaving(registration.installing);
    } catch {
      // With no signal, the saved copy stands.
    }
  }

  function onReturn(): void {
    check();
    if (workers.controller && !document.hidden) onNewCopy();
  }

  // A page may lie open for a whole game, or in a pocket for a week.
  addEventListener("online", onReturn);
  document.addEventListener("visibilitychange", onReturn);
  setInterval(check, MINUTES_BETWEEN_CHECKS * 60_000);
  check();
  if (game) await askWorker("open");
}

function onNewCopy(): void {
  if (!game) return;
  askWorker("open");
  reloadIfChanged();
}

/** A fight is in the page's address, so a reload loses nothing of it. */
async function reloadIfChanged(): Promise<void> {
  const edition = await latestEdition();
  if (!edition || edition === stamp().edition) return;
  if (edition === wasReloadedFor) return; // That did not bring it, and nor would another reload.
  const tooLong = new Promise((resolve) => setTimeout(resolve, PATIENCE_FOR_A_NEW_WORKER_MS));
  await Promise.race([newWorkerSettled(), tooLong]);
  const typingIn = optional("input:focus, textarea:focus");
  if (typingIn && !document.hidden) {
    typingIn.addEventListener("blur", () => setTimeout(reloadIfChanged), { once: true });
    return;
  }
  history.replaceState({ ...history.state, reloadedFor: edition }, "");
  location.reload();
}

/** WebKit may lose a request that is made as one worker takes over from another. */
async function newWorkerSettled(): Promise<void> {
  const registration = await navigator.serviceWorker.ready;
  await registration.update().catch(() => {}); // With no signal, no new worker comes.
  const newest = registration.installing ?? registration.waiting ?? registration.active;
  while (newest && newest.state !== "activated" && newest.state !== "redundant") {
    await new Promise((changed) => newest.addEventListener("statechange", changed, { once: true }));
  }
}

async function latestEdition(): Promise<string | undefined> {
  try {
    const response = await fetch(location.pathname);
    return stamp(new DOMParser().parseFromString(await response.text(), "text/html")).edition;
  } catch {
    return undefined;
  }
}

function sayIfUpdated(): void {
  if (!wasReloadedFor || wasReloadedFor !== stamp().edition) return;
  history.replaceState({ ...history.state, reloadedFor: undefined }, "");
  const news = make("p", "news", "This page has just been updated. Check what you last read here.");
  news.setAttribute("role", "status");
  optional(".page")?.before(news);
}
