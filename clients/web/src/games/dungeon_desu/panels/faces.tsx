/** The printed faces of cards. They need no match, so the rules dialog shows them too. */
import type { ComponentChildren, Texts } from "#tools";
import { Art } from "../art/Art";
import { cardArt, materialArt, pieceArt, unitArt } from "../art/catalogue";
import type { Cards, Counts, Unit } from "../view";

interface Reference {
  cards: Cards;
  texts: Texts;
}

interface AmountProps {
  of: string;
  /** Names it for those who cannot see the picture. */
  label: string;
  /** Where in the view the number comes from. */
  view?: string;
  /** The term that explains it, if not that of the picture. */
  term?: string;
  children: ComponentChildren;
}

/** A number with its picture. */
export function Amount({ of, label, view, term = of, children }: AmountProps) {
  return (
    <span class="dd-amount" title={label} data-view={view} data-term={`term.${term}`}>
      <Art of={pieceArt(of)} />
      <span class="visually-hidden">{label} </span>
      {children}
    </span>
  );
}

interface CardProps extends Reference {
  id: string;
  count?: number;
  priced?: boolean;
  children?: ComponentChildren;
}

export function CardFace({ id, count = 1, priced, cards, texts, children }: CardProps) {
  const { type = "item", coin = "gold", price, star } = cards.cards[id] ?? {};
  return (
    <div class="dd-card" data-card={id}>
      <Art of={cardArt(id, cards)} class="dd-portrait" />
      <p class="dd-title">
        <b>
          {star && <span data-term="term.star">☆ </span>}
          {texts.say(`card.${id}`)}
          {count > 1 && ` ×${count}`}
        </b>

        {priced && !!price && (
          <Amount of={coin} label={texts.say(`board.${coin}`)}>
            {price}
          </Amount>
        )}
      </p>
      <p>
        <small class="dd-type">{texts.say(`board.type.${type}`)}</small> {texts.say(`card_text.${id}`)}
      </p>
      {children}
    </div>
  );
}

interface UnitProps extends Reference {
  kind: string;
  /** The unit on the board, whose numbers then replace the card's. */
  unit?: Unit;
  title?: string;
  turn?: number;
  children?: ComponentChildren;
}

export function UnitFace({ kind, unit, title, turn = 0, cards, texts, children }: UnitProps) {
  const card = cards.units[kind];
  if (!card) return null;
  const { atk, moves, skills } = unit ?? card;
  return (
    <div class={`dd-card dd-${card.side}`} data-kind-of={kind}>
      <Art of={unitArt(kind, cards)} class="dd-portrait" />
      <p class="dd-title">
        <b>{title ?? texts.say(`unit.${kind}`)}</b>
        {!!card.cost && (
          <Amount of="mana" label={texts.say("board.cost")}>
            {card.cost}
          </Amount>
        )}
      </p>
      <p class="dd-stats">
        <Amount of="hp" label="HP">
          {unit ? `${unit.hp}/${unit.max_hp}` : card.hp}
        </Amount>
        <Amount of="atk" label="ATK">
          {atk}
        </Amount>
        {!!unit?.armour && (
          <Amount of="armour" label={texts.say("board.armour")}>
            {unit.armour}
          </Amount>
        )}
        <Amount of={moves} term="moves" label={texts.say("board.moves")}>
          {texts.say(`moves.${moves}`)}
        </Amount>
      </p>
      <ul class="dd-lines">
        {skills.map((skill) => {
          const wakes = unit?.resting[skill] ?? 0;
          return (
            <li key={skill}>
              <b>{texts.say(`skill.${skill}`)}</b> {texts.say(`skill_text.${skill}`)}{" "}
              {wakes > turn && <span class="badge">{texts.say("board.resting", { turn: wakes })}</span>}
            </li>
          );
        })}
        {!unit && card.needs && <li class="muted">{texts.say("board.promotes", { ...card })}</li>}
        {card.materials.length > 0 && (
          <li class="muted">
            {texts.say("board.drops", {
              materials: card.materials,
              variant: card.dragon ? "dragon" : undefined,
            })}
          </li>
        )}
      </ul>
      {children}
    </div>
  );
}

/** A recipe's materials. Given `lacks`, each says whether the party has it, and who drops it if not. */
export function Needs({ needs, lacks, cards, texts }: Reference & { needs: Counts; lacks?: Counts }) {
  return (
    <ul class="dd-lines">
      {Object.entries(needs).map(([material, count]) => {
        const missing = lacks?.[material] ?? 0;
        const from = cards.dropped_by[material] ?? [];
        return (
          <li key={material} class="dd-need" data-term="term.material">
            <Art of={materialArt(material, cards)} />
            <span class="grow">
              {texts.say(`material.${material}`)}
              {(!lacks || missing > 0) && (
                <small class="muted"> {texts.say("board.dropped_by", { from })}</small>
              )}
            </span>
            <span class={lacks && !missing ? "badge good" : "badge"}>
              {lacks ? `${missing ? "" : "✓ "}${count - missing}/${count}` : `×${count}`}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
