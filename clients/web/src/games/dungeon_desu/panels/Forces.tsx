import { choicesOf, Name, Tip, toast } from "#tools";
import { Art } from "../art/Art";
import { cardArt, pieceArt, statusArt, unitArt } from "../art/catalogue";
import { ordersFor } from "../intent";
import { describeUnit } from "../map/describe";
import { useTable } from "../table";
import { aboutOf, type Side, totalOf } from "../view";
import { Offer, Opener } from "./Offer";

const TURNS_WITH_TIP = 2;

interface Props {
  side: Side;
  onStudy: (unit: string) => void;
}

export function FirstTip() {
  const { game, seat, replay, texts } = useTable();
  const own = game.sides[seat ?? ""];
  if (!own || replay || game.turn > TURNS_WITH_TIP) return null;
  return <Tip id={`dungeon.${own}`}>{texts.say(`board.tip.${own}`)}</Tip>;
}

/** One side's units and stores. */
export function Force({ side, onStudy }: Props) {
  const { shown, texts } = useTable();
  const orders = side === "master" && shown.trap_plans;
  return (
    <section
      class={`dd-force dd-${side}${orders ? " dd-with-orders" : ""}`}
      aria-label={texts.say(`side.${side}`)}
    >
      <Roster side={side} onStudy={onStudy} />
      {orders && (
        <div class="dd-stores dd-beside">
          <Opener panel="orders" art={pieceArt("orders")}>
            {texts.say("board.orders.short")}
          </Opener>
        </div>
      )}
      {side === "heroes" ? <PartyStores /> : <MasterStores />}
    </section>
  );
}

function Roster({ side, onStudy }: Props) {
  const table = useTable();
  const { shown, cards, prompt, texts, intent, intendOnMap, name } = table;
  const shared = new Set(Object.values(shown.commanders ?? {})).size > 1;
  return (
    <ul class="dd-roster">
      {Object.entries(shown.units).map(([id, unit]) => {
        if (unit.side !== side || (!unit.at && id.includes("#"))) return null;
        const ready = ordersFor(prompt, id).length > 0;
        const off = aboutOf(prompt).off ?? {};
        const reason = off[`unit:${id}`] ?? off[`move:${id}`];
        const study = () => {
          if (reason) toast(texts.say(`off.${reason}`));
          onStudy(id);
        };
        const commander = shared && texts.names[shown.commanders?.[id] ?? ""];
        return (
          <li key={id}>
            <button
              type="button"
              class={`dd-member${unit.at ? "" : " dd-fallen"}${ready ? " dd-ready" : ""}`}
              aria-pressed={ready ? intent.unit === id : undefined}
              title={name(id)}
              data-unit={id}
              data-act={ready ? "" : undefined}
              onClick={() => (ready ? intendOnMap({ unit: id }) : study())}
            >
              <span class="visually-hidden">
                {texts.list([describeUnit(id, table), unit.at].filter(Boolean))}
              </span>
              <Art of={unitArt(unit.kind, cards)} />
              <span class="dd-meter" style={{ "--full": unit.hp / unit.max_hp }} />
              <span class="dd-hp" aria-hidden="true" data-view={unit.at ? `units.${id}.hp` : undefined}>
                {unit.at ? unit.hp : "✕"}
              </span>
              {commander && (
                <small>
                  <Name>{commander}</Name>
                </small>
              )}
              {shown.phase === side && unit.steps > 0 && !unit.acted && (
                <span class="dd-pips" aria-hidden="true" data-view={`units.${id}.steps`}>
                  {unit.steps}
                </span>
              )}
              <span class="dd-badges">
                {Object.keys(unit.statuses).map((status) => (
                  <Art key={status} of={statusArt(status)} />
                ))}
                {unit.cards.map((card, index) => (
                  <Art key={index} of={cardArt(card, cards)} />
                ))}
              </span>
            </button>
            <Offer
              of={{ kind: "claim" }}
              picked={{ unit: id }}
              class="small"
              label={texts.say("board.claim.named", { unit: id })}
            >
              {texts.say("board.claim")}
            </Offer>
          </li>
        );
      })}
    </ul>
  );
}

const Count = ({ of, lit, view }: { of: number | undefined; lit?: boolean; view?: string }) =>
  of ? (
    <span class={lit ? "dd-count dd-lit" : "dd-count"} data-view={view}>
      {` ${of}`}
    </span>
  ) : null;

function PartyStores() {
  const { shown, prompt, texts } = useTable();
  const usable = choicesOf(prompt, { kind: "equip" }).length > 0;
  return (
    <div class="dd-stores">
      <Opener panel="bag" art={pieceArt("bag")}>
        {texts.say("board.panel.bag")}
        <Count of={totalOf(shown.party?.cards)} lit={usable} />
      </Opener>
      <Opener panel="shop" art={pieceArt("shop")}>
        {texts.say("board.panel.shop")}
      </Opener>
      <Opener panel="recipes" art={pieceArt("recipes")}>
        {texts.say("board.panel.recipes")}
        <Count of={prompt?.choices.craft?.pick?.recipe?.length} lit />
      </Opener>
    </div>
  );
}

function MasterStores() {
  const { shown, game, seat, prompt, texts } = useTable();
  const { secrets, supply } = shown;
  if (!secrets || !supply) {
    return shown.standing_orders ? <small class="muted">{texts.say("trap_plan.public")}</small> : null;
  }
  const commanding = game.sides[seat ?? ""] === "master";
  return (
    <div class="dd-stores">
      <Opener panel="market" art={pieceArt("shop")}>
        {texts.say("board.panel.market")}
      </Opener>
      <Opener panel="hand" art={pieceArt("hand")}>
        {texts.say("board.panel.hand")}
        <Count of={totalOf(secrets.hand)} lit={choicesOf(prompt, { kind: "use" }).length > 0} />
      </Opener>
      {commanding && (
        <>
          <Offer of={{ kind: "place_block" }} art={pieceArt("block")} always>
            {texts.say("board.place_block")}
            <Count of={supply.blocks} view="supply.blocks" />
          </Offer>
          <Offer of={{ kind: "lay_chip" }} art={pieceArt("trap")} always>
            {texts.say("board.lay_chip")}
            <Count of={supply.trap_chips} view="supply.trap_chips" />
          </Offer>
          <Offer of={{ kind: "swap_chips" }} art={pieceArt("swap")} always>
            {texts.say("board.tool.swap")}
          </Offer>
          <Opener panel="reshuffle" art={pieceArt("hidden")}>
            {texts.say("board.panel.reshuffle")}
            <Count
              of={supply.returned_chips}
              view="supply.returned_chips"
              lit={!!prompt?.choices.reshuffle}
            />
          </Opener>
        </>
      )}
    </div>
  );
}
