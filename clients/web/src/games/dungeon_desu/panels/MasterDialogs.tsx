/** What the master buys, holds and summons. */
import { useTable } from "../table";
import { Amount, CardFace, UnitFace } from "./faces";
import { Offer } from "./Offer";
import { CardOutlook } from "./Outlook";
import { ForSale, Use } from "./PartyDialogs";

function Purse({ children }: { children: string }) {
  const { game, texts } = useTable();
  return (
    <div class="dd-lid">
      <Amount of="mana" view="secrets.mana" label={texts.say("board.mana")}>
        {game.secrets?.mana}
      </Amount>
      <p class="grow muted">{children}</p>
    </div>
  );
}

export function Summon() {
  const { cards, texts } = useTable();
  const monsters = cards.monsters.toSorted(
    (one, other) => (cards.units[one]?.cost ?? 0) - (cards.units[other]?.cost ?? 0),
  );
  return (
    <>
      <Purse>{texts.say("board.summon.note", { cap: cards.monster_cap })}</Purse>
      <div class="dd-shelf">
        {monsters.map((monster) => (
          <UnitFace key={monster} kind={monster} cards={cards} texts={texts}>
            <div class="dd-actions">
              <Offer
                of={{ kind: "summon" }}
                picked={{ monster }}
                class="small primary"
                label={texts.say("board.summon.named", { monster })}
                always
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
  const { game, cards, texts } = useTable();
  const shelf = (type: string) => cards.black_market.filter((card) => cards.cards[card]?.type === type);
  return (
    <>
      <Purse>{texts.say("board.market.note")}</Purse>
      <ForSale wares={shelf("trap")} held={game.secrets?.hand} />
      <h3>{texts.say("board.market.goods")}</h3>
      <ForSale wares={shelf("good")} held={game.secrets?.hand} />
    </>
  );
}

export function Hand() {
  const { game, cards, texts } = useTable();
  const hand = Object.entries(game.secrets?.hand ?? {});
  return (
    <>
      <p class="muted">{texts.say(hand.length ? "board.hand.note" : "board.hand.empty")}</p>
      <div class="dd-shelf">
        {hand.map(([card, count]) => (
          <CardFace key={card} id={card} count={count} cards={cards} texts={texts}>
            <CardOutlook of={{ kind: "use", card }} />
            <div class="dd-actions">{cards.cards[card]?.usable && <Use card={card} />}</div>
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
