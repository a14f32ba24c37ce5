import { Tabs, type Texts, useState } from "#tools";
import { CardFace, Needs, UnitFace } from "./panels/faces";
import type { Cards } from "./view";

const GROUPS = {
  party: ["hero", "job"],
  monsters: ["master", "monster"],
  gear: ["equipment", "item"],
  skills: ["skill"],
  market: ["trap", "good"],
  recipes: [] as string[],
};
type Group = keyof typeof GROUPS;

/** Every card of the pack. */
export function CardList({ cards, texts }: { cards: Cards; texts: Texts }) {
  const [group, setGroup] = useState<Group>("party");
  const tabs = (Object.keys(GROUPS) as Group[]).map((id) => [id, texts.say(`board.group.${id}`)] as const);
  const reference = { cards, texts };
  return (
    <Tabs label={texts.say("board.cards")} tabs={tabs} current={group} onSelect={setGroup}>
      <div class="dd-shelf dd-reference">
        {Object.entries(cards.units).map(
          ([kind, { role }]) =>
            GROUPS[group].includes(role) && <UnitFace key={kind} kind={kind} {...reference} />,
        )}
        {Object.entries(cards.cards).map(
          ([id, { type }]) =>
            GROUPS[group].includes(type) && <CardFace key={id} id={id} priced {...reference} />,
        )}
        {group === "recipes" &&
          Object.entries(cards.recipes).map(([id, { makes, needs }]) => (
            <CardFace key={id} id={makes} {...reference}>
              <Needs needs={needs} {...reference} />
            </CardFace>
          ))}
      </div>
    </Tabs>
  );
}
