import { type BoardProps, reducedMotion, useEffect, useHappenings, useLayoutEffect, useMemo } from "#tools";
import type { Cards, Game } from "../view";
import { beatsOf } from "./beats";
import { Player } from "./player";

export function usePlayback({ feed, cards, replay, animating }: BoardProps<Game, unknown, Cards>): Player {
  const player = useMemo(() => new Player(), []);
  useEffect(() => () => player.reset(), [player]);
  useHappenings<Game>(feed, ({ events, before, after, jumped }) => {
    if (jumped || !before?.dungeon || !after || events.some(({ kind }) => kind === "takeback")) {
      return player.reset();
    }
    if (replay) player.skip();
    if (events.some((event) => event.kind === "turn_began" && event.side === player.trails.peek()[0]?.side)) {
      player.trails.value = [];
    }
    const beats = beatsOf(events, before, after, cards);
    if (reducedMotion.peek() || document.hidden) {
      player.skip();
      player.showAtOnce(beats);
    } else player.play(beats);
    // Said at once, before the page draws an ending that came with these events.
    if (player.beat.peek()) animating(true);
  });
  const playing = !!player.beat.value;
  useLayoutEffect(() => animating(playing));
  return player;
}
