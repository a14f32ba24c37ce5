import type { ComponentChildren } from "preact";
import { Cover } from "../board/Cover";
import { translated } from "../device/settings";
import type { GameFacts } from "../protocol/types";

interface Props {
  room: { code: string; game: string };
  games: GameFacts[];
  /** In place of the game's name. */
  title?: string;
  /** Those that are there make one line under the game's name. */
  facts: unknown[];
  standing?: ComponentChildren;
  children: ComponentChildren;
}

export function RoomRow({ room, games, title, facts, standing, children }: Props) {
  const game = games.find(({ id }) => id === room.game);
  return (
    <li class="room-row" data-code={room.code}>
      <Cover game={game} />
      <div class="grow">
        <strong>{title ?? translated(game?.name) ?? room.game}</strong>
        <p class="muted small">{facts.filter(Boolean).join(" · ")}</p>
        {standing}
      </div>
      {children}
    </li>
  );
}
