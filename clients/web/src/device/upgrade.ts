/** Learns that the server has another client than this page runs, and reloads when that disturbs nobody. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { api } from "../protocol/api";
import type { GameFacts } from "../protocol/types";

/** A hash of the page's script and styles. The build puts it here, and in `static/version.txt`. */
declare const CLIENT_VERSION: string;

/** While old and new nodes both serve, answers differ. Only this many alike in a row count. */
const ANSWERS_ALIKE = 3;
const SECOND_LOOK_MS = 60_000;
const QUIET_MS = 3000;
const TRIED = "fusefuda.versions";

/** `manual` if the page will not reload by itself. */
export const upgrade = signal<"coming" | "manual">();

const holds = new Set<() => boolean>();
let lastInputAt = 0;
let looking = false;
let secondLook: ReturnType<typeof setTimeout> | undefined;
let waiting: ReturnType<typeof setInterval> | undefined;

for (const type of ["keydown", "input", "pointerdown", "pointerup", "wheel"]) {
  const note = () => {
    lastInputAt = performance.now();
  };
  addEventListener(type, note, { capture: true, passive: true });
}

/** The page does not reload by itself while the calling component is shown and `busy` says so. */
export function useReloadHold(busy: () => boolean): void {
  const latest = useRef(busy);
  latest.current = busy;
  useLayoutEffect(() => {
    const hold = () => latest.current();
    holds.add(hold);
    return () => holds.delete(hold);
  }, []);
}

function isQuiet(): boolean {
  const focused = document.activeElement;
  const typing = focused instanceof HTMLInputElement && focused.type === "text" && focused.value !== "";
  if (typing || document.querySelector("dialog[open]")) return false;
  return performance.now() - lastInputAt > QUIET_MS && ![...holds].some((hold) => hold());
}

/** A board's address holds the hash of its files. */
const versionOf = (client: string, games: GameFacts[]) =>
  [client, ...games.map(({ board }) => board?.script ?? "").sort()].join(" ").trim();

const runningVersion = async () => versionOf(CLIENT_VERSION, await api.games());
const servedVersion = async () => versionOf(...(await Promise.all([api.clientVersion(), api.gamesNow()])));

/** The versions that this tab has left or reloaded for. It never reloads for one of them again. */
const triedVersions = (): string[] => JSON.parse(sessionStorage.getItem(TRIED) ?? "[]");

function mayReloadFor(version: string): boolean {
  try {
    return !triedVersions().includes(version);
  } catch {
    // With storage blocked, a reload would lose the seat, and nothing could stop a loop.
    return false;
  }
}

function awaitQuiet(): void {
  lastInputAt = performance.now();
  // The server is asked once more, so that the page never reloads into an outage.
  waiting = setInterval(() => isQuiet() && look(), QUIET_MS / 2);
}

function conclude(state: typeof upgrade.value): void {
  if (state === upgrade.value) return;
  upgrade.value = state;
  clearInterval(waiting);
  if (state === "coming") awaitQuiet();
}

function lookAgainLater(): void {
  clearTimeout(secondLook);
  secondLook = setTimeout(look, SECOND_LOOK_MS);
}

async function compare(): Promise<void> {
  const [running, served] = await Promise.all([runningVersion(), servedVersion()]);
  let agreed = served !== running;
  for (let asked = 1; agreed && asked < ANSWERS_ALIKE; asked += 1)
    agreed = (await servedVersion()) === served;
  if (!agreed) {
    if (served !== running || upgrade.value) lookAgainLater();
    return conclude(undefined);
  }
  conclude(mayReloadFor(served) ? "coming" : "manual");
  if (upgrade.value !== "coming" || !isQuiet()) return;
  sessionStorage.setItem(TRIED, JSON.stringify([...triedVersions(), running, served]));
  clearInterval(waiting);
  location.reload();
}

async function look(): Promise<void> {
  if (looking) return;
  looking = true;
  await compare().catch(lookAgainLater);
  looking = false;
}

/** For after a reconnect, and when the tab comes into sight. An old node may still answer the first look. */
export function lookForUpgrade(): void {
  lookAgainLater();
  void look();
}

document.addEventListener("visibilitychange", () => {
  // Whoever has just come back to the tab is about to use it.
  lastInputAt = performance.now();
  if (!document.hidden) lookForUpgrade();
});
