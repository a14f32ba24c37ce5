import { CardBack, type ComponentChildren, type GameEvent, reducedMotion } from "#tools";
import { Art } from "./art/Art";
import { Card } from "./Card";
import { Challenge } from "./Challenge";
import { Slips } from "./Deck";
import { Fan } from "./Fan";
import { Hand } from "./Hand";
import { useLookup } from "./lookup";
import { type Controls, cardOf, Decisions, OffersOn } from "./Offers";
import { type Past, Recap } from "./Past";
import type { EncounterView, GameView, QuestView } from "./wire";

interface Props {
  quest: QuestView;
  controls: Controls;
  /** The encounter, and the kind of question that is asked in it. */
  topic: string;
  tip: ComponentChildren;
  /** What the last answer brought about. */
  news: readonly GameEvent[];
  /** The match is over, whether or not this quest is. */
  over: boolean;
  /** The partner's fight that she has lent her cards to. */
  aided: EncounterView | undefined;
  /** Only for the viewer's own quest. */
  unlocks: GameView["unlocks"];
}

function Epilogue({ quest, unlocks = {} }: Pick<Props, "quest" | "unlocks">) {
  const lookup = useLookup();
  const earned = Object.entries(unlocks)
    .filter(([, { earned }]) => earned)
    .map(([card]) => card);
  return (
    <div class="mq-challenge">
      <h2>{quest.ending ? lookup.texts.say(`ending.${quest.ending}`) : lookup.name(quest.maiden)}</h2>
      <p>{lookup.say("summary", { ...quest })}</p>
      {earned.map((card) => (
        <p key={card} class="mq-stamp good">
          <Art card={card} /> {lookup.say("unlocks.earned", { card })}
        </p>
      ))}
    </div>
  );
}

function Foresight({ quest, controls }: Pick<Props, "quest" | "controls">) {
  const lookup = useLookup();
  const { placed = 0, left = 0 } = quest.encounter?.foresight ?? {};
  const known = quest.foreseen ?? [];
  const cards = known.slice(placed, placed + left).map((card) => lookup.asItLies(card, quest));
  return (
    <div class="mq-foresight">
      <p class="mq-caption">
        {lookup.say(cards.length > 0 ? "foresight" : "foresight.secret", { place: placed + 1 })}
      </p>
      {cards.length > 0 && (
        <Fan label={lookup.texts.say("icon.foresight")} cards={cards} controls={controls} />
      )}
    </div>
  );
}

/** The table: the encounter, its fan or the one before, and the cards known to be near. */
export function Scene({ quest, controls, topic, tip, news, over, aided, unlocks }: Props) {
  const lookup = useLookup();
  const { last, unseen, foreseen = [], skipped } = quest;
  const encounter = over || quest.ending ? undefined : quest.encounter;
  const fan = encounter?.fan.length ? encounter.fan : undefined;
  const foresight = encounter?.foresight;
  const pasts: readonly Past[] = unseen ?? (last && !fan ? [last] : []);
  const recaps = pasts.map((past) => <Recap key={past.number} past={past} controls={controls} />);
  // With animation, they have had the table to themselves already.
  const recapsFirst = reducedMotion.value;
  const own = encounter?.stance === "maiden" ? encounter.card : undefined;
  const elsewhere = [...new Set(controls.choices.map(cardOf))].filter(
    (card): card is string =>
      card !== undefined && card !== own && !foresight && !fan?.some((each) => each.card === card),
  );
  const coming = foresight ? foreseen.slice(0, foresight.placed) : foreseen;
  const portrait = { ...lookup.usual(quest.maiden), icons: [], ability: [] };
  return (
    <div class="mq-scene">
      <div key={encounter?.card} class="mq-encounter">
        <Card shown={aided ?? encounter ?? portrait} onOpen={controls.open} />
        {encounter ? (
          <Challenge encounter={encounter} controls={controls}>
            {own && <OffersOn card={own} controls={controls} />}
          </Challenge>
        ) : (
          <Epilogue quest={quest} unlocks={unlocks} />
        )}
      </div>
      <Hand topic={topic} hint={controls.hint}>
        {recapsFirst && recaps}
        {foresight && <Foresight quest={quest} controls={controls} />}
        {elsewhere.length > 0 && (
          <Fan
            label={lookup.say("deck", { count: elsewhere.length })}
            cards={elsewhere.map((card) => lookup.asItLies(card, quest))}
            controls={controls}
          />
        )}
        {fan && <Fan label={lookup.say("fan")} cards={fan} controls={controls} />}
        {!recapsFirst && recaps}
        {!fan && pasts.length === 0 && (
          <div class="mq-unopened">
            {[0, 1, 2, 3, 4].map((place) => (
              <CardBack key={place} />
            ))}
          </div>
        )}
        <ul class="mq-news" aria-hidden="true">
          {news.map((event) => (
            <li key={event} data-event={event.kind}>
              {lookup.texts.event(event)}
            </li>
          ))}
        </ul>
        {tip}
        {coming.length > 0 && (
          <div class="mq-trail">
            <h3>{lookup.say("coming")}</h3>
            <Slips cards={coming} quest={quest} open={controls.open} />
          </div>
        )}
        {encounter && skipped.length > 0 && (
          <div class="mq-trail">
            <h3>{lookup.say("skipped")}</h3>
            <Slips cards={skipped} quest={quest} open={controls.open} />
          </div>
        )}
      </Hand>
      <Decisions controls={controls} />
    </div>
  );
}
