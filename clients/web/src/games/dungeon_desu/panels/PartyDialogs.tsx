/** The party's things. Anyone may look; the buttons come alive with the prompt's choices. */
import { choicesOf } from "#tools";
import { Art } from "../art/Art";
import { materialArt, pieceArt, unitArt } from "../art/catalogue";
import { useTable } from "../table";
import { totalOf } from "../view";
import { Amount, CardFace, Needs } from "./faces";
import { Offer } from "./Offer";

export function Bag() {
  const { game, pack, prompt, texts, name } = useTable();
  const reference = { pack, texts };
  const cards = Object.entries(game.party?.cards ?? {});
  const worn = Object.entries(game.units).flatMap(([unit, { cards }]) =>
    cards.map((card) => [unit, card] as const),
  );
  return (
    <>
      {!cards.length && <p class="muted">{texts.say("board.bag.empty")}</p>}
      <div class="dd-shelf">
        {cards.map(([card, count]) => (
          <CardFace key={card} id={card} count={count} {...reference}>
            <div class="dd-actions">
              {pack.cards[card]?.type === "item" && <Use card={card} />}
              {choicesOf(prompt, { kind: "equip" }).map((choice) => {
                const unit = String(choice.do.unit);
                const art = unitArt(game.units[unit]?.kind ?? unit, pack);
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
                  >
                    {name(unit)}
                  </Offer>
                );
              })}
            </div>
          </CardFace>
        ))}
      </div>
      {cards.some(([card]) => pack.cards[card]?.type !== "item") && (
        <p class="muted small">{texts.say("board.equip.when")}</p>
      )}
      {worn.length > 0 && <h3>{texts.say("board.worn")}</h3>}
      <div class="dd-shelf">
        {worn.map(([unit, card], index) => (
          <CardFace key={index} id={card} {...reference}>
            <div class="dd-actions">
              <span class="dd-amount grow">
                <Art of={unitArt(game.units[unit]?.kind ?? unit, pack)} />
                {name(unit)}
              </span>
              <Offer
                of={{ kind: "unequip", unit }}
                picked={{ card }}
                class="small"
                label={texts.say("board.unequip.named", { card })}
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
  const { game, texts } = useTable();
  if (!totalOf(game.party?.materials)) return <p class="muted">{texts.say("board.materials.none")}</p>;
  return (
    <ul class="row" aria-label={texts.say("board.materials")}>
      {Object.entries(game.party?.materials ?? {}).map(([material, count]) => (
        <li key={material} class="dd-amount dd-material">
          <Art of={materialArt(material)} />
          {texts.say(`material.${material}`)} ×{count}
        </li>
      ))}
    </ul>
  );
}

/** Cards of these types with a price, cheapest first, each with its button. */
export function ForSale({ types, left }: { types: string[]; left?: (card: string) => number }) {
  const { game, pack, prompt, texts } = useTable();
  const held = (types.includes("trap") ? game.secrets?.hand : game.party?.cards) ?? {};
  const cards = Object.entries(pack.cards)
    .filter(([, { type, price, star }]) => types.includes(type) && price !== undefined && !star)
    .sort(([, one], [, other]) => (one.price ?? 0) - (other.price ?? 0));
  return (
    <div class="dd-shelf">
      {cards.map(([card]) => (
        <CardFace key={card} id={card} priced pack={pack} texts={texts}>
          <div class="dd-actions">
            <small class="grow muted">
              {left && texts.say("board.copies", { count: left(card) })}{" "}
              {held[card] && <b class="badge good">{texts.say("board.held", { count: held[card] })}</b>}
            </small>
            <Offer
              of={{ kind: "buy" }}
              picked={{ card }}
              class="small"
              label={texts.say("board.buy.named", { card })}
              always={!!prompt}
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
  const { game, pack, prompt, texts } = useTable();
  const { purchases_per_turn: most, skill_draw_price: price } = pack.rules;
  return (
    <>
      <div class="dd-lid">
        <Amount of="gold" label={texts.say("board.gold")}>
          {game.party?.gold}
        </Amount>
        <p class="grow muted" role="status">
          {most && texts.say("board.purchases", { made: game.party?.purchases, most })}
        </p>
        <Offer of={{ kind: "draw_skill" }} art={pieceArt("hand")} always={!!prompt}>
          {texts.say("choice.draw_skill", { price })}
        </Offer>
      </div>
      <ForSale types={["item", "equipment"]} left={(card) => game.deck?.[card] ?? 0} />
    </>
  );
}

export function Recipes() {
  const { game, pack, prompt, texts } = useTable();
  const distance = (id: string) => {
    const missing = totalOf(game.recipes?.[id]?.lacks);
    return game.recipes?.[id]?.barred ? 2 : missing / totalOf(pack.recipes[id]?.needs);
  };
  const nearestFirst = Object.entries(pack.recipes).sort(([one], [other]) => distance(one) - distance(other));
  return (
    <>
      <Materials />
      <div class="dd-shelf">
        {nearestFirst.map(([recipe, { makes, needs }]) => {
          const { lacks = needs, barred } = game.recipes?.[recipe] ?? {};
          return (
            <CardFace key={recipe} id={makes} pack={pack} texts={texts}>
              <Needs needs={needs} lacks={lacks} pack={pack} texts={texts} />
              <div class="dd-actions">
                {barred && <small class="grow muted">{texts.say(`board.barred.${barred}`)}</small>}
                <Offer
                  of={{ kind: "craft" }}
                  picked={{ recipe }}
                  class="small primary"
                  label={texts.say("board.craft.named", { recipe })}
                  always={!!prompt && !distance(recipe)}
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
