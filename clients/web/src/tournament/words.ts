/** An event in words. Its texts come with this script, and not with the page's. */

import { computed } from "@preact/signals";
import entries from "../../../../protocol/fusefuda_protocol/catalogue/tournament.json";
import { language } from "../device/settings";
import { Texts, withLanguages } from "../protocol/texts";
import type {
  Facts,
  TournamentPlace,
  TournamentSummary,
  TournamentTable,
  TournamentView,
} from "../protocol/types";

type Unprefixed<Whole> = Whole extends `tournament.${infer Key}` ? Key : never;

export type TableResult = NonNullable<TournamentTable["result"]>;
export type TournamentKey = Unprefixed<keyof typeof entries>;

const texts = computed(() => new Texts(language.value, withLanguages(entries)));

export const say = (key: TournamentKey, facts?: Facts) => texts.value.say(`tournament.${key}`, facts);

export const phaseWords = ({ phase, round, rounds }: TournamentView | TournamentSummary) =>
  say(`phase.${phase}`, { round, rounds });

export const nameOf = ({ standings }: TournamentView, player: number) =>
  standings.find((row) => row.player === player)?.name ?? "?";

export const resultWords = (view: TournamentView, table: TournamentTable, result?: TableResult | null) =>
  say(`result.${result ?? "none"}`, { first: nameOf(view, table.first), second: nameOf(view, table.second) });

const roundsToCome = ({ phase, round, rounds }: TournamentView) => phase === "open" || round < rounds;

export const mayJoin = (view: TournamentView, { status }: TournamentPlace) =>
  (!status || status === "withdrawn") && roundsToCome(view);

function ownState(
  view: TournamentView,
  you: TournamentPlace,
  own?: TournamentTable,
): TournamentKey | undefined {
  if (!you.status) {
    if (you.organiser || !mayJoin(view, you)) return undefined;
    return view.phase === "open" ? "you.visitor" : "you.may_come_late";
  }
  if (you.status !== "in") return `you.${you.status}`;
  if (view.phase === "over") return "you.placed";
  if (!view.shown) return "you.in";
  if (!own) return view.shown.byes.some((player) => player === you.player) ? "you.bye" : "you.late";
  if (own.result === "neither" || own.result?.endsWith("forfeit"))
    return own.result.startsWith(own.first === you.player ? "first" : "second")
      ? "you.walkover"
      : "you.forfeited";
  return own.result ? "you.done" : "you.table";
}

function commonState({ phase, standings }: TournamentView, you: TournamentPlace): TournamentKey {
  if (phase === "over") return standings.length > 0 ? "now.over" : "now.over.empty";
  if (phase === "playing") return "now.playing";
  return !you.organiser ? "now.waiting" : phase === "open" ? "now.gather" : "now.start";
}

/** Where the reader stands, and what everyone waits for. */
export function statusWords(view: TournamentView, you: TournamentPlace): string {
  const { standings, phase } = view;
  const tables = view.shown?.tables ?? [];
  const own = tables.find(({ first, second }) => first === you.player || second === you.player);
  const facts = {
    next: view.round + 1,
    name: own && nameOf(view, own.first === you.player ? own.second : own.first),
    table: own?.table,
    rank: standings.find(({ player }) => player === you.player)?.rank,
    names: standings.filter(({ rank }) => rank === 1).map(({ name }) => name),
    count: phase === "playing" ? tables.filter(({ result }) => !result).length : standings.length,
  };
  const playing = own && !own.result;
  const stay = you.status === "in" && !playing && !you.organiser && !view.pace && roundsToCome(view);
  const keys = [ownState(view, you, own), !playing && commonState(view, you), stay && ("you.stay" as const)];
  return texts.value.sentences(keys.map((key) => key && say(key, facts)));
}
