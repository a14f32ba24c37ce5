import "./board.css";
import { address } from "../protocol/addresses";
import type { GameFacts } from "../protocol/types";
import { CardBack } from "../ui/CardBack";

/** A game's picture. A game without one gets a row of face-down cards. */
export function Cover({ game }: { game: GameFacts | undefined }) {
  const picture = game?.board?.cover;
  return (
    <div class="cover" aria-hidden="true">
      {picture ? <img src={address(picture)} alt="" /> : [1, 2, 3].map((card) => <CardBack key={card} />)}
    </div>
  );
}
