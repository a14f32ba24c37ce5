/** What the master buys, holds and summons. */
import { useTable } from "../table";
import { Amount, CardFace, UnitFace } from "./faces";
import { Offer } from "./Offer";
import { ForSale, Use } from "./PartyDialogs";

function Purse({ children }: { children: string }) {
  const { game, texts } = useTable();
  return (
    <div class="dd-lid">
      <Amount of="mana" label={texts.say("board.mana")}>
        {game.secrets?.mana}
      </Amount>
      <p class="grow muted">{children}</p>
    </div>
  );
}

export function Summon() {
  const { pack, texts } = useTable();
  const monsters = Object.entries(pack.units)
    .filter(([, { role }]) => role === "monster")
    .sort(([, one], [, other]) => (one.cost ?? 0) - (other.cost ?? 0));
  return (
    <>
      <Purse>{texts.say("board.summon.note", { cap: pack.rules.monster_cap })}</Purse>
      <div class="dd-shelf">
        {monsters.map(([monster]) => (
          <UnitFace key={monster} kind={monster} pack={pack} texts={texts}>
            <div class="dd-actions">
              <Offer
                of={{ kind: "summon" }}
                picked={{ monster }}
                class="small primary"
                label={texts.say("board.summon.named", { monster })}
              >
                {texts.say("board.summon")}
              </Offer>
            </div>
          </UnitFace>
        ))}
      </div>
    </>
  );
}

export function Market() {
  const { texts } = useTable();
  return (
    <>
      <Purse>{texts.say("board.market.note")}</Purse>
      <ForSale types={["trap"]} />
      <h3>{texts.say("board.market.goods")}</h3>
      <ForSale types={["good"]} />
    </>
  );
}

export function Hand() {
  const { game, pack, texts } = useTable();
  const cards = Object.entries(game.secrets?.hand ?? {});
  return (
    <>
      <p class="muted">{texts.say(cards.length ? "board.hand.note" : "board.hand.empty")}</p>
      <div class="dd-shelf">
        {cards.map(([card, count]) => (
          <CardFace key={card} id={card} count={count} pack={pack} texts={texts}>
            <div class="dd-actions">{pack.cards[card]?.type === "good" && <Use card={card} />}</div>
          </CardFace>
        ))}
      </div>
    </>
  );
}

export function Reshuffle() {
  const { game, texts } = useTable();
  const { returned_chips: count = 0, reshuffle_turn: turn = 0 } = game.supply ?? {};
  return (
    <>
      <p>{texts.say("board.reshuffle.note", { count })}</p>
      {turn > game.turn && <p class="muted">{texts.say("board.resting", { turn })}</p>}
      <Offer of={{ kind: "reshuffle" }} class="primary" always>
        {texts.say("board.panel.reshuffle")}
      </Offer>
    </>
  );
}
