import { Art } from "../art/Art";
import { cardArt, pieceArt, statusArt } from "../art/catalogue";
import { pieceName } from "../map/describe";
import { useTable } from "../table";
import { unitAt } from "../view";
import { UnitFace } from "./faces";

/** The card of what is pointed at, or else of the selected unit. */
export function Inspector({ of: chosen }: { of: string | undefined }) {
  const { shown, over, texts } = useTable();
  const of = unitAt(shown, over.value) ?? chosen;
  return (
    <div class="dd-inspector">
      {of ? <Study of={of} /> : <p class="muted small">{texts.say("board.inspect")}</p>}
    </div>
  );
}

export function Piece({ piece }: { piece: string }) {
  const { texts } = useTable();
  return (
    <p class="dd-gloss">
      <Art of={pieceArt(piece)} />
      <span>
        <b class="dd-word">{pieceName(piece, texts)}</b> {texts.say(`piece_help.${piece}`)}
      </span>
    </p>
  );
}

/** `of` names a unit, or a piece on the floor. */
export function Study({ of }: { of: string }) {
  const { shown, cards, texts, name } = useTable();
  const unit = shown.units[of];
  if (!unit) return texts.has(`piece_help.${of}`) ? <Piece piece={of} /> : null;
  const gear = unit.cards.filter((card) => !unit.skills.includes(card));
  return (
    <UnitFace kind={unit.kind} unit={unit} title={name(of)} turn={shown.turn} cards={cards} texts={texts}>
      <ul class="dd-lines">
        {Object.entries(unit.statuses).map(([status, turn]) => (
          <li key={status}>
            <Art of={statusArt(status)} /> <b class="dd-word">{texts.say(`status.${status}`)}</b>{" "}
            {texts.say(`status_text.${status}`)}{" "}
            {turn > 0 && <span class="badge">{texts.say("board.lasts", { turn })}</span>}
          </li>
        ))}
        {gear.map((card, index) => (
          <li key={index}>
            <Art of={cardArt(card, cards)} /> <b>{texts.say(`card.${card}`)}</b>{" "}
            {texts.say(`card_text.${card}`)}
          </li>
        ))}
      </ul>
    </UnitFace>
  );
}
