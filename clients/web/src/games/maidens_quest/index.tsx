import type { GameBoard } from "#tools";
import { Board } from "./Board";
import { Cards } from "./Cards";
import type { Game, Pack } from "./view";

/** Card by card, three other quests would bury one's own. Their tables can be watched instead. */
const DETAILS = [
  "met",
  "drew",
  "sent_back",
  "hasted",
  "turned",
  "foresaw",
  "placed",
  "hurt",
  "searched",
  "passed_up",
];

export default {
  Board,
  Cards,
  tells: (event, seat) => event.seat === seat || !DETAILS.includes(event.kind),
  listsOption: (field, value, alone) => field !== "mode" || alone === (value === "solo"),
} satisfies GameBoard<Game, Pack>;
