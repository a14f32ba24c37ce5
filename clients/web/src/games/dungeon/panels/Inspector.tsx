import { Art } from "../art/Art";
import { cardArt, statusArt } from "../art/catalogue";
import { isFriendlyFire, ordersFor } from "../intent";
import { useTable } from "../table";
import { UnitFace } from "./faces";
import { Offer } from "./Offer";

/** The card of the unit that is pointed at, or else of the selected one. */
export function Inspector({ unit: id = "" }: { unit: string | undefined }) {
  const { shown, pack, prompt, texts, name, intent } = useTable();
  const unit = shown.units[id];
  const betrayal = ordersFor(prompt, intent.unit ?? "").find(isFriendlyFire);
  return (
    <div class="dd-inspector">
      {unit ? (
        <UnitFace kind={unit.kind} unit={unit} title={name(id)} turn={shown.turn} pack={pack} texts={texts}>
          <ul class="dd-lines">
            {Object.entries(unit.statuses).map(([status, turn]) => (
              <li key={status}>
                <Art of={statusArt(status)} /> <b class="dd-word">{texts.say(`status.${status}`)}</b>{" "}
                {texts.say(`status_text.${status}`)}{" "}
                {turn > 0 && <span class="badge">{texts.say("board.lasts", { turn })}</span>}
              </li>
            ))}
            {unit.cards.map(
              (card, index) =>
                !unit.skills.includes(card) && (
                  <li key={index}>
                    <Art of={cardArt(card, pack)} /> <b>{texts.say(`card.${card}`)}</b>{" "}
                    {texts.say(`card_text.${card}`)}
                  </li>
                ),
            )}
          </ul>
        </UnitFace>
      ) : (
        <p class="muted small">{texts.say("board.inspect")}</p>
      )}
      {betrayal && (
        <Offer of={betrayal} class="quiet small danger">
          {texts.say("board.hit_ally", { name: name(intent.unit ?? "") })}
        </Offer>
      )}
    </div>
  );
}
