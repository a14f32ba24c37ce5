import "./board.css";
import { CardBack } from "../ui/CardBack";
import { COVERS } from "./boards";

/** A game's picture. One with no board of its own gets a row of face-down cards. */
export function Cover({ game }: { game: string }) {
  const Picture = COVERS.get(game);
  return (
    <div class="cover" aria-hidden="true">
      {Picture ? <Picture /> : [1, 2, 3].map((card) => <CardBack key={card} />)}
    </div>
  );
}
