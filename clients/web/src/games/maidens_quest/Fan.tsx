import "./styles/fan.css";
import { Card } from "./Card";
import { type Face, useLookup } from "./lookup";
import { type Controls, cardOf, OffersOn } from "./Offers";

/** A wide table stands this many cards upright. More than these lie in rows, as they all do on a phone. */
const MOST_UPRIGHT = 7;
/** More offers than these go under a strip, and not beside it. */
const MOST_BESIDE = 2;

interface Props {
  label: string;
  cards: readonly Face[];
  controls: Controls;
  /** A fan that is over: with nothing on offer. */
  settled?: boolean;
}

export function Fan({ label, cards, controls, settled }: Props) {
  const countOffers = (card: string) =>
    settled ? 0 : controls.choices.filter((choice) => cardOf(choice) === card).length;
  const look = `mq-fan ${cards.some(({ card }) => countOffers(card) > 0) ? "open" : ""} ${cards.length <= MOST_UPRIGHT ? "spread" : ""}`;
  return (
    <ul class={look} aria-label={label} style={{ "--count": cards.length }}>
      {cards.map((shown, place) => {
        const offers = countOffers(shown.card);
        return (
          <li
            key={shown.card}
            class={offers > MOST_BESIDE ? "offered many" : offers > 0 ? "offered" : ""}
            style={{ "--place": place }}
          >
            <Card shown={shown} settled={settled} onOpen={controls.open} />
            {offers > 0 && <OffersOn card={shown.card} controls={controls} />}
          </li>
        );
      })}
    </ul>
  );
}

/** Cards to choose among in set-up: maidens or captors. */
export function Gallery({ cards, controls }: Pick<Props, "cards" | "controls">) {
  const lookup = useLookup();
  return (
    <ul class="mq-gallery">
      {cards.map((shown) => (
        <li key={shown.card}>
          <Card shown={shown} onOpen={controls.open} />
          <p>{lookup.texts.say(`blurb.${shown.card}`, {}, "")}</p>
          <OffersOn card={shown.card} controls={controls} />
        </li>
      ))}
    </ul>
  );
}
