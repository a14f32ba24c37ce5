/** Fetches a game's board from our own server when a screen first needs it. */
import { type Signal, signal } from "@preact/signals";
import { address } from "../protocol/addresses";
import type { BoardFacts } from "../protocol/types";
import type { GameBoard } from "./contract";
import * as tools from "./tools";

/** Empty for a game that has no board. */
interface BoardState extends Partial<GameBoard> {
  loading?: boolean;
  failed?: boolean;
}

/** After this long the match goes on without its board, which still appears if it arrives later. */
const TIMEOUT_MS = 15_000;
const states = new Map<string, Signal<BoardState>>();

function addStyleSheet(href: string): Promise<unknown> {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${href} could not be fetched.`));
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
    );
  });
}

async function fetchBoard({ script, style }: BoardFacts): Promise<GameBoard> {
  const [module] = await Promise.all([import(address(script)), style && addStyleSheet(address(style))]);
  const board = module.default?.(tools);
  if (typeof board?.Board !== "function")
    throw new Error("Its default export must be a function that returns { Board }.");
  return board;
}

function startLoading(facts: BoardFacts): Signal<BoardState> {
  const state = signal<BoardState>({ loading: true });
  const fail = (cause: unknown) => {
    console.error(`The board ${facts.script} did not load.`, cause);
    state.value = { failed: true };
  };
  const timer = setTimeout(fail, TIMEOUT_MS, "It is taking too long.");
  fetchBoard(facts)
    .then((board) => {
      state.value = board;
    }, fail)
    .finally(() => clearTimeout(timer));
  states.set(facts.script, state);
  return state;
}

/** The board as far as it has loaded. The calling component is drawn again when that changes. */
export function useBoard(facts: BoardFacts | null | undefined): BoardState {
  return facts ? (states.get(facts.script) ?? startLoading(facts)).value : {};
}
