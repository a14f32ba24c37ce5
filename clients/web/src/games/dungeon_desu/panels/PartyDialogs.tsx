/** The party's things. Anyone may look; the buttons come alive with the prompt's choices. */
import { choicesOf, useHappenings, useState } from "#tools";
import { Art } from "../art/Art";
import { materialArt, pieceArt, unitArt } from "../art/catalogue";
import { useTable } from "../table";
import { type Counts, totalOf } from "../view";
import { Amount, CardFace, Needs } from "./faces";
import { Offer } from "./Offer";
import { CardOutlook } from "./Outlook";

export function Bag() {
  const { game, cards, prompt, texts, name } = useTable();
  const reference = { cards, texts };
  const bag = Object.entries(game.party?.cards ?? {});
  const worn = Object.entries(game.units).flatMap(([unit, { cards: own }]) =>
    own.map((card) => [unit, card] as const),
  );
  return (
    <>
      {!bag.length && <p class="muted">{texts.say("board.bag.empty")}</p>}
      <div class="dd-shelf">
        {bag.map(([card, count]) => (
          <CardFace key={card} id={card} count={count} {...reference}>
            <CardOutlook of={{ kind: "use", card }} />
            <div class="dd-actions">
              {cards.cards[card]?.usable && <Use card={card} />}
              {choicesOf(prompt, { kind: "equip" }).map((choice) => {
                const unit = String(choice.do.unit);
                const art = unitArt(game.units[unit]?.kind ?? unit, cards);
                const label = texts.say("board.equip", { card, name: name(unit) });
                return (
                  <Offer
                    key={unit}
                    of={choice}
                    picked={{ card }}
                    class="small"
                    art={art}
                    label={label}
                    title={label}
                    forecast="inside"
                  >
                    {name(unit)}
                  </Offer>
                );
              })}
            </div>
          </CardFace>
        ))}
      </div>
      {bag.some(([card]) => cards.cards[card]?.wearable) && (
        <p class="muted small">{texts.say("board.equip.when")}</p>
      )}
      {worn.length > 0 && <h3>{texts.say("board.worn")}</h3>}
      <div class="dd-shelf">
        {worn.map(([unit, card], index) => (
          <CardFace key={index} id={card} {...reference}>
            <div class="dd-actions">
              <span class="dd-amount grow">
                <Art of={unitArt(game.units[unit]?.kind ?? unit, cards)} />
                {name(unit)}
              </span>
              <Offer
                of={{ kind: "unequip", unit }}
                picked={{ card }}
                class="small"
                label={texts.say("board.unequip.named", { card })}
                forecast="inside"
              >
                {texts.say("board.unequip")}
              </Offer>
            </div>
          </CardFace>
        ))}
      </div>
      <Materials />
    </>
  );
}

export function Use({ card }: { card: string }) {
  const { texts } = useTable();
  return (
    <Offer of={{ kind: "use", card }} class="small" label={texts.say("board.use.named", { card })} always>
      {texts.say("board.use")}
    </Offer>
  );
}

function Materials() {
  const { game, texts, cards } = useTable();
  if (!totalOf(game.party?.materials)) return <p class="muted">{texts.say("board.materials.none")}</p>;
  return (
    <ul class="row" aria-label={texts.say("board.materials")}>
      {Object.entries(game.party?.materials ?? {}).map(([material, count]) => (
        <li key={material} class="dd-amount dd-material" data-term="term.material">
          <Art of={materialArt(material, cards)} />
          {texts.say(`material.${material}`)} ×{count}
        </li>
      ))}
    </ul>
  );
}

/** A button for each of these materials that the shop sells. */
function MaterialOffers({ of }: { of: string[] }) {
  const { cards, texts } = useTable();
  const prices = cards.material_prices ?? {};
  return of
    .filter((material) => material in prices)
    .map((material) => (
      <Offer
        key={material}
        of={{ kind: "buy_material" }}
        picked={{ material }}
        class="small"
        art={materialArt(material, cards)}
        always
      >
        {texts.say("board.buy.material", { material, price: prices[material] })}
      </Offer>
    ));
}

interface ForSaleProps {
  wares: string[];
  held: Counts | undefined;
  left?: (card: string) => number;
}

/** The wares, cheapest first, each with its button. */
export function ForSale({ wares, held = {}, left }: ForSaleProps) {
  const { cards, texts } = useTable();
  const price = (card: string) => cards.cards[card]?.price ?? 0;
  return (
    <div class="dd-shelf dd-wares">
      {wares
        .toSorted((one, other) => price(one) - price(other))
        .map((card) => (
          <CardFace key={card} id={card} priced cards={cards} texts={texts}>
            <CardOutlook of={{ kind: "buy" }} picked={{ card }} />
            <div class="dd-actions">
              <small class="muted">
                {left && texts.say("board.copies", { count: left(card) })}{" "}
                {held[card] && <b class="badge good">{texts.say("board.held", { count: held[card] })}</b>}
              </small>
              <Offer
                of={{ kind: "buy" }}
                picked={{ card }}
                class="small"
                label={texts.say("board.buy.named", { card })}
                always
              >
                {texts.say("board.buy")}
              </Offer>
            </div>
          </CardFace>
        ))}
    </div>
  );
}

export function Shop() {
  const { game, cards, feed, texts } = useTable();
  const [drawn, setDrawn] = useState<string>();
  useHappenings(feed, ({ events }) => {
    const draw = events.findLast(({ kind, variant }) => kind === "card_gained" && variant === "drawn");
    if (draw) setDrawn(String(draw.card));
  });
  const { purchases_per_turn: most, skill_draw_price: price } = cards;
  const materials = Object.keys(cards.material_prices ?? {});
  return (
    <>
      <div class="dd-lid">
        <Amount of="gold" view="party.gold" label={texts.say("board.gold")}>
          {game.party?.gold}
        </Amount>
        <p class="grow muted" role="status">
          {most > 0 && texts.say("board.purchases", { made: game.party?.purchases, most })}
        </p>
      </div>
      <Offer of={{ kind: "draw_skill" }} art={pieceArt("hand")} always>
        {texts.say("choice.draw_skill", { price })}
      </Offer>
      <div class="dd-drawn" role="status">
        {drawn && (
          <CardFace key={drawn} id={drawn} cards={cards} texts={texts}>
            <p class="dd-lines">{texts.say("board.drawn")}</p>
          </CardFace>
        )}
      </div>
      <ForSale wares={cards.shop} held={game.party?.cards} left={(card) => game.deck?.[card] ?? 0} />
      {materials.length > 0 && <h3>{texts.say("board.materials")}</h3>}
      <div class="row">
        <MaterialOffers of={materials} />
      </div>
    </>
  );
}

export function Recipes() {
  const { game, cards, texts } = useTable();
  const distance = (id: string) => {
    const missing = totalOf(game.recipes?.[id]?.lacks);
    return game.recipes?.[id]?.barred ? 2 : missing / totalOf(cards.recipes[id]?.needs);
  };
  const nearestFirst = Object.entries(cards.recipes).sort(
    ([one], [other]) => distance(one) - distance(other),
  );
  return (
    <>
      <Materials />
      <div class="dd-shelf">
        {nearestFirst.map(([recipe, { makes, needs }]) => {
          const { lacks = needs, barred } = game.recipes?.[recipe] ?? {};
          return (
            <CardFace key={recipe} id={makes} cards={cards} texts={texts}>
              <Needs needs={needs} lacks={lacks} cards={cards} texts={texts} />
              <CardOutlook of={{ kind: "craft" }} picked={{ recipe }} />
              <div class="dd-actions">
                {barred && <small class="grow muted">{texts.say(`off.${barred}`)}</small>}
                {!barred && cards.cards[makes]?.star && <MaterialOffers of={Object.keys(lacks)} />}
                <Offer
                  of={{ kind: "craft" }}
                  picked={{ recipe }}
                  class="small primary"
                  label={texts.say("board.craft.named", { recipe })}
                  always={!distance(recipe)}
                >
                  {texts.say("board.craft")}
                </Offer>
              </div>
            </CardFace>
          );
        })}
      </div>
    </>
  );
}
