import "./board.css";
import { address } from "../protocol/addresses";
import type { GameFacts } from "../protocol/types";

/** A game's picture. A game without one gets its initials, on colours that follow from its name. */
export function Cover({ game }: { game: GameFacts | undefined }) {
  const name = game?.name.en || game?.id || "";
  const hash = [...name].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % 99991, 7);
  const initials = name.split(/[\s-]+/, 2).map(([first]) => first);
  return (
    <div class="cover" aria-hidden="true" style={{ "--hue": hash % 360, "--slant": `${hash % 173}deg` }}>
      {game?.cover ? <img src={address(game.cover)} alt="" /> : <b>{initials}</b>}
    </div>
  );
}
