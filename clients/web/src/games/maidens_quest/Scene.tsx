import { CardBack, type GameEvent } from "#tools";
import { Art } from "./Art";
import { Card } from "./Card";
import { Challenge } from "./Challenge";
import { Slips } from "./Deck";
import { Fan, Gallery } from "./Fan";
import { cardOf, Decisions, type Hand, OffersOn } from "./Offers";
import { usePrinted } from "./printed";
import type { Face, PastEncounter, Quest, Unlocks } from "./view";

interface Props {
  quest: Quest;
  hand: Hand;
  /** What the last answer brought about. */
  news: readonly GameEvent[];
  /** Present once the match is over, for the viewer's own quest. */
  unlocks: Unlocks | undefined;
}

function Epilogue({ quest, unlocks = {} }: Pick<Props, "quest" | "unlocks">) {
  const printed = usePrinted();
  const earned = Object.entries(unlocks)
    .filter(([, { have, need, owned }]) => !owned && have >= need)
    .map(([card]) => card);
  return (
    <div class="mq-challenge">
      <h2>{quest.ending ? printed.texts.say(`ending.${quest.ending}`) : printed.name(quest.maiden)}</h2>
      <p>{printed.say("summary", { ...quest })}</p>
      {earned.map((card) => (
        <p key={card} class="mq-stamp good">
          <Art card={card} /> {printed.say("unlocks.earned", { card })}
        </p>
      ))}
    </div>
  );
}

function Recap({ last }: { last: PastEncounter }) {
  const printed = usePrinted();
  const look = last.result === "won" ? "good" : last.result === "failed" ? "bad" : "";
  return (
    <p class="mq-caption">
      {printed.say("last", { card: last.card })}{" "}
      {last.result && <strong class={`mq-stamp ${look}`}>{printed.say(`result.${last.result}`)}</strong>}
    </p>
  );
}

function Foresight({ quest, hand }: Pick<Props, "quest" | "hand">) {
  const printed = usePrinted();
  const { placed = 0, left = 0 } = quest.encounter?.foresight ?? {};
  const known = quest.foreseen ?? [];
  const cards = known.slice(placed, placed + left).map((card) => printed.face(card, quest.cards[card] ?? ""));
  return (
    <div class="mq-foresight">
      <p class="mq-caption">
        {printed.say(cards.length > 0 ? "foresight" : "foresight.secret", { place: placed + 1 })}
      </p>
      {cards.length > 0 && <Fan label={printed.texts.say("icon.foresight")} cards={cards} hand={hand} />}
    </div>
  );
}

/** The table: the encounter, its fan or the one before, and the cards known to be near. */
export function Scene({ quest, hand, news, unlocks }: Props) {
  const printed = usePrinted();
  const { last, foreseen = [], skipped } = quest;
  const encounter = quest.encounter;
  const fan = encounter?.fan.length ? encounter.fan : undefined;
  const foresight = encounter?.foresight;
  const shown: readonly Face[] = fan ?? last?.fan ?? [];
  const own = encounter?.stance === "maiden" ? encounter.card : undefined;
  const elsewhere = [...new Set(hand.choices.map(cardOf))].filter(
    (card): card is string =>
      card !== undefined && card !== own && !foresight && !fan?.some((each) => each.card === card),
  );
  const coming = foresight ? foreseen.slice(0, foresight.placed) : foreseen;
  const playing = encounter && !quest.ending;
  return (
    <div class="mq-scene">
      <div key={playing && encounter.card} class="mq-encounter">
        <Card shown={playing ? encounter : printed.usual(quest.maiden)} onOpen={hand.open} />
        {playing ? (
          <Challenge encounter={encounter}>{own && <OffersOn card={own} hand={hand} />}</Challenge>
        ) : (
          <Epilogue quest={quest} unlocks={unlocks} />
        )}
      </div>
      <div class="mq-hand">
        {foresight && <Foresight quest={quest} hand={hand} />}
        {elsewhere.length > 0 && (
          <Gallery cards={elsewhere.map((card) => printed.face(card, quest.cards[card] ?? ""))} hand={hand} />
        )}
        {shown.length > 0 ? (
          <div class={fan ? "" : "mq-recap"}>
            {!fan && last && <Recap last={last} />}
            <Fan label={printed.say(fan ? "fan" : "fan.last")} cards={shown} hand={hand} settled={!fan} />
          </div>
        ) : (
          <div class="mq-unopened">
            {[0, 1, 2, 3, 4].map((place) => (
              <CardBack key={place} />
            ))}
          </div>
        )}
        <ul class="mq-news" aria-hidden="true">
          {news.map((event) => (
            <li key={event} data-event={event.kind}>
              {printed.texts.event(event)}
            </li>
          ))}
        </ul>
      </div>
      <Decisions hand={hand} />
      <div class="mq-near">
        {coming.length > 0 && (
          <div class="mq-trail">
            <h3>{printed.say("coming")}</h3>
            <Slips cards={coming} quest={quest} open={hand.open} />
          </div>
        )}
        {playing && skipped.length > 0 && (
          <div class="mq-trail">
            <h3>{printed.say("skipped")}</h3>
            <Slips cards={skipped} quest={quest} open={hand.open} />
          </div>
        )}
      </div>
    </div>
  );
}
