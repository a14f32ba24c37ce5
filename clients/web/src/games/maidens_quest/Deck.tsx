import { Dialog, Icon } from "#tools";
import { Art } from "./art/Art";
import { BASICS, Token } from "./art/Token";
import { Slip } from "./Card";
import { useLookup } from "./lookup";
import type { QuestView, UnlockView } from "./wire";

interface Props {
  quest: QuestView;
  open: (card: string) => void;
}

export function Slips({ cards, quest, open }: Props & { cards: readonly string[] }) {
  const lookup = useLookup();
  return (
    <ul class="mq-slips">
      {cards.flatMap((card) => {
        const face = quest.cards[card];
        return face
          ? [
              <li key={card}>
                <Slip shown={lookup.face(card, face)} onOpen={open} />
              </li>,
            ]
          : [];
      })}
    </ul>
  );
}

/** The deck's contents. Only a replay with everything revealed knows the order of the cards to come. */
export function DeckList({ quest, open, onClose }: Props & { onClose: () => void }) {
  const lookup = useLookup();
  const { encounter, behind, cards } = quest;
  const inPlay = encounter ? [encounter.card, ...encounter.fan.map(({ card }) => card)] : [];
  const sortKey = (card: string) => lookup.card(card).section + lookup.name(card);
  const toCome =
    quest.order ??
    Object.keys(cards)
      .filter((card) => !inPlay.includes(card) && !behind.includes(card))
      .sort((one, other) => sortKey(one).localeCompare(sortKey(other)));
  const icons = toCome.flatMap((card) => lookup.asItLies(card, quest).icons);
  const groups = [
    [quest.order ? "deck.order" : "deck.to_come", toCome],
    ["deck.in_play", inPlay.filter((card) => !behind.includes(card))],
    ["deck.behind", behind],
  ] as const;
  return (
    <Dialog wide title={lookup.say("deck", { count: Object.keys(cards).length })} onClose={onClose}>
      <p class="row">
        {lookup.say("deck.icons")}
        {[...BASICS, "wild", "damage"].map((icon) => (
          <b key={icon}>
            <Token icon={icon} /> {icons.filter((each) => each === icon).length}
          </b>
        ))}
      </p>
      {groups.map(
        ([title, group]) =>
          group.length > 0 && (
            <section key={title} class="stack mq-pile">
              <h3>{lookup.say(title, { count: group.length })}</h3>
              <Slips cards={group} quest={quest} open={open} />
            </section>
          ),
      )}
    </Dialog>
  );
}

export function UnlockList({
  unlocks,
  onClose,
}: {
  unlocks: Record<string, UnlockView>;
  onClose: () => void;
}) {
  const lookup = useLookup();
  return (
    <Dialog title={lookup.say("unlocks")} onClose={onClose}>
      <p class="muted small">{lookup.say("unlocks.about")}</p>
      <ul class="stack">
        {Object.entries(unlocks).map(([card, { have, need, owned }]) => (
          <li key={card} class="mq-unlock">
            <Art card={card} />
            <p class="grow">{lookup.texts.say(`unlock.${card}`)}</p>
            <span class={owned || have >= need ? "badge good" : "badge"}>
              <Icon name={owned || have >= need ? "check" : "lock"} />
              {owned ? lookup.say("unlocks.owned") : `${have}/${need}`}
            </span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
