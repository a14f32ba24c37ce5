import "./fan.css";
import { Card } from "./Card";
import { cardOf, type Hand, OffersOn } from "./Offers";
import { usePrinted } from "./printed";
import type { Face } from "./view";

const MOST_SIDE_BY_SIDE = 7;

interface Props {
  label: string;
  cards: readonly Face[];
  hand: Hand;
  /** A fan that is over: smaller, and with nothing on offer. */
  settled?: boolean;
}

export function Fan({ label, cards, hand, settled }: Props) {
  const look = `mq-fan ${settled ? "settled" : ""} ${cards.length <= MOST_SIDE_BY_SIDE ? "spread" : ""}`;
  return (
    <ul class={look} aria-label={label} style={{ "--count": cards.length }}>
      {cards.map((shown, place) => {
        const offered = !settled && hand.choices.some((choice) => cardOf(choice) === shown.card);
        return (
          <li key={shown.card} class={offered ? "offered" : ""} style={{ "--place": place }}>
            <Card shown={shown} settled={settled} onOpen={hand.open} />
            {offered && <OffersOn card={shown.card} hand={hand} />}
          </li>
        );
      })}
    </ul>
  );
}

/** Cards to choose among that are in no fan: maidens, captors, or a whole deck. */
export function Gallery({ cards, hand }: Pick<Props, "cards" | "hand">) {
  const printed = usePrinted();
  return (
    <ul class="mq-gallery">
      {cards.map((shown) => (
        <li key={shown.card}>
          <Card shown={shown} onOpen={hand.open} />
          <p class="small">{printed.texts.say(`blurb.${shown.card}`, {}, "")}</p>
          <OffersOn card={shown.card} hand={hand} />
        </li>
      ))}
    </ul>
  );
}
