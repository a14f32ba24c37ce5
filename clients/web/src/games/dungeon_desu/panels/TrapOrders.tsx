/** The master's standing orders: which trap card each hero meets. */
import type { ComponentChildren } from "#tools";
import { Art } from "../art/Art";
import { cardArt, pieceArt, unitArt } from "../art/catalogue";
import { useTable } from "../table";
import type { TrapPlan } from "../wire";
import { Offer } from "./Offer";

const PARTY = "party";

export function TrapOrders() {
  const { game, cards, prompt, texts, name } = useTable();
  const held = Object.keys(game.secrets?.hand ?? {}).filter((card) => cards.cards[card]?.type === "trap");
  const editable = !!prompt?.choices.reset_orders;
  const everyone = texts.say(`unit.${PARTY}`);
  return (
    <>
      <p class="muted">
        {texts.say("trap_plan.note")} {!editable && <b>{texts.say("board.orders.locked")}</b>}
      </p>
      <div class="dd-shelf dd-plans">
        {Object.entries(game.trap_plans ?? {}).map(([hero, plan]) => (
          <Plan key={hero} hero={hero} plan={plan} held={held} editable={editable} name={name(hero)} />
        ))}
        {editable && (
          <section class="dd-card" data-hero={PARTY} aria-label={everyone}>
            <Art of={pieceArt("trap")} class="dd-portrait" />
            <p class="dd-title">
              <b>{everyone}</b>
            </p>
            <p class="muted">{texts.say("board.orders.party")}</p>
            <ul class="dd-lines">
              {held.map((card) => (
                <Row key={card} card={card} notes={[]}>
                  <Edit how="first" hero={PARTY} name={everyone} card={card} />
                  <Edit how="drop" hero={PARTY} name={everyone} card={card} />
                </Row>
              ))}
            </ul>
            <Resets hero={PARTY} name={everyone} />
          </section>
        )}
      </div>
      <p class="muted">{texts.say("trap_plan.rules")}</p>
    </>
  );
}

interface Whom {
  hero: string;
  name: string;
}

function Plan({
  hero,
  name,
  plan,
  held,
  editable,
}: Whom & { plan: TrapPlan; held: string[]; editable: boolean }) {
  const { game, cards, texts } = useTable();
  return (
    <section class="dd-card dd-heroes" data-hero={hero} aria-label={name}>
      <Art of={unitArt(game.units[hero]?.kind ?? hero, cards)} class="dd-portrait" />
      <p class="dd-title">
        <b>{name}</b> <small class="dd-type">{texts.say(`orders.${plan.variant}`)}</small>
      </p>
      <p data-next-trap={plan.card ?? ""}>
        {texts.say(plan.card ? "trap_plan.next" : "trap_plan.nothing", { card: plan.card })}
      </p>
      <ul class="dd-lines">
        {[...new Set([...plan.cards, ...held])].map((card) => {
          const place = plan.cards.indexOf(card) + 1;
          const notes = [plan.futile.includes(card) && "futile", !held.includes(card) && "missing"];
          return (
            <Row key={card} card={card} place={place} notes={notes.filter((note) => note !== false)}>
              {editable && place > 1 && held.includes(card) && (
                <Edit how="first" hero={hero} name={name} card={card} />
              )}
              {editable && <Edit how={place ? "drop" : "add"} hero={hero} name={name} card={card} />}
            </Row>
          );
        })}
      </ul>
      {editable && <Resets hero={hero} name={name} />}
    </section>
  );
}

interface RowProps {
  card: string;
  /** Its number on a hero's list, or 0 if it is left out. */
  place?: number;
  notes: string[];
  children: ComponentChildren;
}

function Row({ card, place, notes, children }: RowProps) {
  const { cards, texts } = useTable();
  return (
    <li class="dd-need" data-card={card} data-place={place} title={texts.say(`card_text.${card}`)}>
      {place !== undefined && <b>{place || "–"}</b>}
      <Art of={cardArt(card, cards)} />
      <span class={place === 0 ? "grow muted" : "grow"}>
        {texts.say(`card.${card}`)}{" "}
        {notes.map((note) => (
          <small key={note} class="dd-type">
            {texts.say(`trap_plan.${note}`)}
          </small>
        ))}
      </span>
      {children}
    </li>
  );
}

function Edit({ how, hero, name, card }: Whom & { how: "first" | "add" | "drop"; card: string }) {
  const { texts } = useTable();
  return (
    <Offer
      of={{ kind: how === "drop" ? "unlist_trap" : "list_trap" }}
      picked={{ card, hero }}
      class="small"
      label={texts.say(`board.orders.${how}.named`, { name, card })}
    >
      {texts.say(`board.orders.${how}`)}
    </Offer>
  );
}

function Resets({ hero, name }: Whom) {
  const { texts } = useTable();
  return (
    <div class="dd-actions">
      {["default", "none"].map((orders) => (
        <Offer
          key={orders}
          of={{ kind: "reset_orders" }}
          picked={{ orders, hero }}
          class="small"
          label={texts.say("board.orders.reset.named", { name, orders })}
        >
          {texts.say(`orders.${orders}`)}
        </Offer>
      ))}
    </div>
  );
}
