import { Dialog } from "../../../ui/Dialog";
import { Art } from "../art/Art";
import { pieceArt, statusArt } from "../art/catalogue";
import { STATUSES } from "../art/pieces";
import { useTable } from "../table";
import { QUESTIONS } from "./CommandBar";
import { Hand, Market, Reshuffle, Summon } from "./MasterDialogs";
import { Bag, Recipes, Shop } from "./PartyDialogs";

const PANELS = {
  summon: Summon,
  market: Market,
  hand: Hand,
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
      <Content />
    </Dialog>
  );
}

/** What the pictures on the map mean, and the keys that work there. */
function Legend() {
  const { texts } = useTable();
  return (
    <>
      <p>{texts.say("board.legend.units")}</p>
      <ul class="dd-shelf dd-legend">
        {LEGEND.map((piece) => (
          <li key={piece}>
            <Art of={pieceArt(piece)} />
            <span>
              <b class="dd-word">{texts.say(piece === "hidden" ? "chip.hidden" : `piece.${piece}`)}</b>{" "}
              {texts.say(`board.legend.${piece}`)}
            </span>
          </li>
        ))}
        {Object.keys(STATUSES).map((status) => (
          <li key={status}>
            <Art of={statusArt(status)} />
            <span>
              <b class="dd-word">{texts.say(`status.${status}`)}</b> {texts.say(`status_text.${status}`)}
            </span>
          </li>
        ))}
      </ul>
      <h3>{texts.say("board.keys")}</h3>
      <ul class="dd-shelf dd-legend">
        {Object.entries(KEYS).map(([purpose, key]) => (
          <li key={purpose}>
            <kbd class="badge">{key}</kbd>
            {texts.say(`board.key.${purpose}`)}
          </li>
        ))}
      </ul>
    </>
  );
}
