import { Dialog } from "#tools";
import { Art } from "../art/Art";
import { statusArt } from "../art/catalogue";
import { STATUSES } from "../art/pieces";
import { useTable } from "../table";
import { QUESTIONS } from "./CommandBar";
import { Piece } from "./Inspector";
import { Hand, Market, Reshuffle, Summon } from "./MasterDialogs";
import { Bag, Recipes, Shop } from "./PartyDialogs";
import { Scroller } from "./Scroller";
import { TrapOrders } from "./TrapOrders";

const PANELS = {
  summon: Summon,
  market: Market,
  hand: Hand,
  orders: TrapOrders,
  reshuffle: Reshuffle,
  bag: Bag,
  shop: Shop,
  recipes: Recipes,
  keys: Legend,
};
const LEGEND = ["hidden", "core", "chest", "trap", "block", "portal", "entrance"];
const KEYS = { arrows: "← ↑ ↓ →", choose: "Enter", mark: "N", unit: "U", point: "P", cancel: "Esc" };

export function Dialogs() {
  const { intent, intend, prompt, texts } = useTable();
  const { panel, unit } = intent;
  if (!panel) return null;
  const Content = PANELS[panel];
  const asked = prompt && QUESTIONS.includes(prompt.key);
  return (
    <Dialog
      key={panel}
      title={texts.say(`board.panel.${panel}`)}
      wide={panel !== "reshuffle"}
      onClose={() => intend({ unit })}
    >
      {asked && (
        <p class="problem" role="alert">
          {texts.prompt(prompt)}
        </p>
      )}
      <Scroller class="stack">
        <Content />
      </Scroller>
    </Dialog>
  );
}

/** What the pictures on the map mean, and the keys that work there. */
function Legend() {
  const { texts } = useTable();
  return (
    <>
      <p>{texts.say("board.legend.units")}</p>
      <p>{texts.say("board.legend.forecasts")}</p>
      <div class="dd-shelf">
        {LEGEND.map((piece) => (
          <Piece key={piece} piece={piece} />
        ))}
        {Object.keys(STATUSES).map((status) => (
          <p key={status} class="dd-gloss">
            <Art of={statusArt(status)} />
            <span>
              <b class="dd-word">{texts.say(`status.${status}`)}</b> {texts.say(`status_text.${status}`)}
            </span>
          </p>
        ))}
      </div>
      <h3>{texts.say("board.keys")}</h3>
      <ul class="dd-shelf">
        {Object.entries(KEYS).map(([purpose, key]) => (
          <li key={purpose} class="dd-gloss">
            <kbd class="badge">{key}</kbd>
            {texts.say(`board.key.${purpose}`)}
          </li>
        ))}
      </ul>
    </>
  );
}
