/** The three questions that interrupt a turn: a trap to spring, a die to call, a chest to open. */
import { Button, type ChoiceView, choicesOf, Dialog, useEffect, useState } from "#tools";
import { Art, Dice } from "../art/Art";
import { cardArt, pieceArt } from "../art/catalogue";
import { useTable } from "../table";
import { aboutOf } from "../view";
import { CardFace } from "./faces";
import { Offer } from "./Offer";
import { CardOutlook } from "./Outlook";
import { Scroller } from "./Scroller";

const FACES: Record<string, number[]> = { odd: [1, 3, 5], even: [2, 4, 6] };
const ARROWS: Record<string, string> = { north: "↑", east: "→", south: "↓", west: "←" };

/** A question takes the focus from the board, but not from someone typing in the chat. */
function useFocus(): void {
  useEffect(() => {
    const { activeElement, body } = document;
    if (activeElement !== body && !activeElement?.closest(".dd")) return;
    document.querySelector<HTMLElement>(".dd-bar [data-autofocus]")?.focus({ preventScroll: true });
  }, []);
}

export function Trap() {
  const { prompt, cards, shown, texts } = useTable();
  useFocus();
  const traps = [...new Set(choicesOf(prompt, { kind: "spring" }).map((choice) => String(choice.do.card)))];
  return (
    <>
      {traps.map((card, index) => {
        const ways = choicesOf(prompt, { kind: "spring", card });
        const [choice] = ways as [ChoiceView];
        const count = shown.secrets?.hand[card] ?? 1;
        const face = (
          <>
            <Art of={cardArt(card, cards)} />
            <span>
              {texts.say(`card.${card}`)}
              {count > 1 && ` ×${count}`}
              <small>{texts.say(`card_text.${card}`)}</small>
            </span>
          </>
        );
        return choice.do.direction ? (
          <fieldset key={card} class="dd-trap" aria-label={texts.say(`card.${card}`)}>
            {face}
            {ways.map((way) => (
              <Offer key={way.do.direction} of={way} class="small" first={!index}>
                {ARROWS[String(way.do.direction)]}
                {texts.say(`direction.${way.do.direction}`)}
              </Offer>
            ))}
          </fieldset>
        ) : (
          <Offer key={card} of={choice} class="dd-trap" forecast="inside" first={!index}>
            {face}
          </Offer>
        );
      })}
      <Offer of={{ kind: "decline" }} class="dd-last" forecast="inside" first={!traps.length} />
    </>
  );
}

export function Call() {
  const { prompt, texts } = useTable();
  useFocus();
  return (
    <>
      {prompt?.choices.call?.pick?.parity?.map((parity, index) => (
        <Offer key={parity} of={{ kind: "call" }} picked={{ parity }} class="dd-call" first={!index}>
          <span>{texts.value("parity", parity)}</span>
          <Dice faces={FACES[String(parity)] ?? []} />
        </Offer>
      ))}
    </>
  );
}

export function Chest() {
  const { prompt, cards, texts, hint } = useTable();
  const [closedAt, setClosedAt] = useState<unknown>();
  if (!prompt) return null;
  // A new chest or a hint opens the lid again.
  const moment = `${prompt.id} ${!!hint}`;
  const finds = (prompt.choices.take_card?.pick?.card ?? []) as string[];
  const dearestFirst = finds.toSorted(
    (one, other) => (cards.cards[other]?.price ?? 0) - (cards.cards[one]?.price ?? 0),
  );
  return (
    <>
      <Button
        class="primary"
        data-act
        data-autofocus
        data-panel="chest"
        data-leads={JSON.stringify(choicesOf(prompt).map((choice) => choice.do))}
        onClick={() => setClosedAt(undefined)}
      >
        <Art of={pieceArt("chest")} />
        {texts.say("board.open_chest")}
      </Button>
      {closedAt !== moment && (
        <Dialog
          title={texts.say("board.panel.chest")}
          wide={finds.length > 3}
          onClose={() => setClosedAt(moment)}
        >
          <div class="dd-lid">
            <Dice faces={aboutOf(prompt).dice ?? []} />
            <p class="grow">{texts.prompt(prompt)}</p>
            <Offer of={{ kind: "take_gold" }} art={pieceArt("gold")} />
          </div>
          <Scroller class="dd-shelf dd-wares">
            {dearestFirst.map((card) => (
              <CardFace key={card} id={card} priced cards={cards} texts={texts}>
                <CardOutlook of={{ kind: "take_card" }} picked={{ card }} />
                <div class="dd-actions">
                  <Offer
                    of={{ kind: "take_card" }}
                    picked={{ card }}
                    class="small"
                    label={texts.say("board.take.named", { card })}
                  >
                    {texts.say("board.take")}
                  </Offer>
                </div>
              </CardFace>
            ))}
          </Scroller>
        </Dialog>
      )}
    </>
  );
}
