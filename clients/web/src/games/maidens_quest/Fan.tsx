import "./styles/fan.css";
import { Card } from "./Card";
import { type Face, useLookup } from "./lookup";
import { type Controls, cardOf, OffersOn } from "./Offers";

const MOST_SIDE_BY_SIDE = 7;

interface Props {
  label: string;
  cards: readonly Face[];
  controls: Controls;
  /** A fan that is over: smaller, and with nothing on offer. */
  settled?: boolean;
}

export function Fan({ label, cards, controls, settled }: Props) {
  const look = `mq-fan ${settled ? "settled" : ""} ${cards.length <= MOST_SIDE_BY_SIDE ? "spread" : ""}`;
  return (
    <ul class={look} aria-label={label} style={{ "--count": cards.length }}>
      {cards.map((shown, place) => {
        const offered = !settled && controls.choices.some((choice) => cardOf(choice) === shown.card);
        return (
          <li key={shown.card} class={offered ? "offered" : ""} style={{ "--place": place }}>
            <Card shown={shown} settled={settled} onOpen={controls.open} />
            {offered && <OffersOn card={shown.card} controls={controls} />}
          </li>
        );
      })}
    </ul>
  );
}

/** Cards to choose among that are in no fan: maidens, captors, or a whole deck. */
export function Gallery({ cards, controls }: Pick<Props, "cards" | "controls">) {
  const lookup = useLookup();
  return (
    <ul class="mq-gallery">
      {cards.map((shown) => (
        <li key={shown.card}>
          <Card shown={shown} onOpen={controls.open} />
          <p class="small">{lookup.texts.say(`blurb.${shown.card}`, {}, "")}</p>
          <OffersOn card={shown.card} controls={controls} />
        </li>
      ))}
    </ul>
  );
}
