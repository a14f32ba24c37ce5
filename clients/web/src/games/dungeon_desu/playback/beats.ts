/** Turns a patch's events into a film: a run of pictures, each held for a moment. */
import type { GameEvent } from "#tools";
import { cardArt, materialArt, pieceArt, skillArt, statusArt, unitArt } from "../art/catalogue";
import type { Drawing } from "../art/pen";
import { sheetSquares } from "../squares";
import type { Cards, Game, Side, Square, Unit } from "../view";
import type { Event } from "../wire";

export interface Effect {
  look: "hurt" | "heal" | "rise" | "poof" | "glow" | "flip" | "blast" | "bolt" | "roll" | "dice";
  at: Square;
  from?: Square;
  text?: string;
  art?: Drawing;
  dice?: number[];
}

/** An event worth a line over the map. */
export interface Notice {
  event: GameEvent;
  art?: Drawing;
}

export interface Trail {
  side: Side;
  path: Square[];
}

export interface Beat {
  game: Game;
  ms: number;
  effects?: Effect[];
  notice?: Notice;
  trail?: Trail;
  walker?: string;
  lunge?: { unit: string; at: Square };
}

const STEP_MS = 130;

export function beatsOf(events: readonly GameEvent[], before: Game, after: Game, cards: Cards): Beat[] {
  const beats: Beat[] = [];
  for (const event of events) beats.push(...beatsFor(event, beats.at(-1)?.game ?? before, after, cards));
  return beats;
}

function withUnit(game: Game, id: string, change: Partial<Unit>): Game {
  const unit = game.units[id];
  return unit ? { ...game, units: { ...game.units, [id]: { ...unit, ...change } } } : game;
}

function beatsFor(heard: GameEvent, game: Game, after: Game, cards: Cards): Beat[] {
  // The room's own events, such as chat, come here too; no case below matches them.
  const event = heard as Event;
  const id = "unit" in event ? event.unit : "";
  const unit = game.units[id];
  const here = unit?.at ?? "";
  const told = (ms: number, art?: Drawing, rest?: Partial<Beat>) => [
    { game, ms, notice: { event: heard, art }, ...rest },
  ];
  const shown = (ms: number, next: Game, ...effects: Effect[]) => [{ game: next, ms, effects }];
  const portrait = unit && unitArt(unit.kind, cards);

  switch (event.kind) {
    case "turn_began":
      return told(700, pieceArt(event.side === "master" ? "master" : "hero"), {
        game: { ...game, phase: event.side, turn: event.turn, start_area: undefined },
      });
    case "rolled": {
      let next = game;
      for (const each of Object.keys(game.units)) {
        const { roll = 0, steps = 0 } = event.units.includes(each) ? (after.units[each] ?? {}) : {};
        next = withUnit(next, each, { roll, steps, moved: false, acted: false });
      }
      return shown(350, next);
    }
    case "moved": {
      const side = unit?.side ?? "heroes";
      const steps = after.units[id]?.steps ?? 0;
      const walk = event.path
        .slice(1)
        .map((at) => ({ game: withUnit(game, id, { at, steps }), ms: STEP_MS, walker: id }));
      const pay = pieceArt(side === "master" ? "mana" : "gold");
      const effects: Effect[] = event.earned ? [{ look: "rise", at: event.to, art: pay }] : [];
      // Without this line, the gold that is lost next would have no cause.
      const notice = event.variant === "back" ? { event: heard, art: portrait } : undefined;
      return [
        ...walk,
        { game: walk.at(-1)?.game ?? game, ms: 60, effects, notice, trail: { side, path: event.path } },
      ];
    }
    case "displaced":
      return shown(350, withUnit(game, id, { at: event.to }), { look: "poof", at: event.from });
    case "attacked":
      return told(170, portrait, { lunge: { unit: id, at: game.units[event.target]?.at ?? here } });
    case "skill_used":
    case "card_used": {
      const { dungeon } = game;
      const corner = event.sheet && dungeon?.sheets[event.sheet - 1];
      const to = game.units[event.target ?? ""]?.at ?? event.at;
      const effects: Effect[] = [{ look: here && to ? "bolt" : "glow", at: to ?? here, from: here }];
      if (dungeon && corner) effects.push(...sheetSquares(corner, dungeon.sheet_size).map(blast));
      return told(
        550,
        event.kind === "card_used" ? cardArt(event.card, cards) : skillArt(event.skill, cards),
        { effects },
      );
    }
    case "damaged": {
      const next = withUnit(game, id, { hp: event.hp });
      const hurt: Effect = { look: "hurt", at: event.at, text: `−${event.amount}` };
      // Any other damage follows a line that names its cause.
      if (event.variant === "poison")
        return told(550, statusArt("poisoned"), { game: next, effects: [hurt] });
      return shown(380, next, hurt);
    }
    case "hp_capped":
      return told(380, portrait, { game: withUnit(game, id, { hp: event.hp }) });
    case "healed":
      return shown(300, withUnit(game, id, { hp: event.hp }), {
        look: "heal",
        at: event.at,
        text: `+${event.amount}`,
      });
    case "died":
      return told(650, portrait, {
        game: withUnit(game, id, { at: "" }),
        effects: [{ look: "poof", at: event.at }],
      });
    case "summoned":
    case "revived": {
      const { at } = event;
      const come = after.units[id];
      if (!come) return [];
      const next = { ...game, units: { ...game.units, [id]: { ...come, at } } };
      return told(450, unitArt(come.kind, cards), { game: next, effects: [{ look: "glow", at }] });
    }
    case "status_gained":
      return told(450, statusArt(event.status), {
        game: withUnit(game, id, { statuses: { ...unit?.statuses, [event.status]: 0 } }),
        effects: [{ look: "rise", at: here, art: statusArt(event.status) }],
      });
    case "chip_turned": {
      const { at } = event;
      const { [at]: _, ...chips } = game.chips;
      const art = pieceArt(event.chip);
      return told(800, art, { game: { ...game, chips }, effects: [{ look: "flip", at, art }] });
    }
    case "trap_sprung": {
      const { at, card } = event;
      const art = cardArt(card, cards);
      const [from = at, to = at] = [event.squares[0], event.squares.at(-1)];
      const isLine = event.squares.every((each) => each[0] === at[0] || each.slice(1) === at.slice(1));
      const itself: Effect =
        isLine && from !== to ? { look: "roll", at: to, from, art } : { look: "flip", at, art };
      return told(900, art, { effects: [...event.squares.map(blast), itself] });
    }
    case "core_destroyed":
      return told(800, pieceArt("gem"), {
        game: { ...game, cores: { destroyed: event.destroyed, total: event.total } },
      });
    case "core_event":
      return told(1400, pieceArt("master"));
    case "job_changed":
      return told(1000, unitArt(event.job, cards), {
        game: withUnit(game, id, { kind: event.job }),
        effects: [{ look: "glow", at: here }],
      });
    case "block_placed":
    case "block_broken":
      return told(400, pieceArt("block"), {
        game: { ...game, dungeon: after.dungeon },
        effects: [{ look: "poof", at: event.at }],
      });
    case "chip_laid":
    case "reshuffled": {
      const squares = event.kind === "chip_laid" ? [event.at] : Object.keys(after.chips);
      const effects = squares.map((at): Effect => ({ look: "glow", at }));
      return told(500, pieceArt("hidden"), { game: { ...game, chips: after.chips }, effects });
    }
    case "chips_swapped":
      return shown(0, game, { look: "glow", at: event.first }, { look: "glow", at: event.second });
    case "called":
    case "power_rolled":
    case "sober_rolled":
    case "chest_opened":
    case "gear_rolled":
      return told(900, undefined, { effects: [{ look: "dice", at: here, dice: event.dice }] });
    case "card_gained":
    case "card_broken":
    case "legend_appeared":
      return told(400, cardArt(event.card, cards));
    case "material_gained":
      return told(350, materialArt(event.material, cards));
    case "prayed":
      return told(400, pieceArt("mana"));
    case "gold_lost":
      return told(400, pieceArt("gold"));
    case "endured":
    case "status_resisted":
    case "trap_declined":
    case "hastened":
      return told(500, portrait);
    default:
      return [];
  }
}

const blast = (at: Square): Effect => ({ look: "blast", at });
