import { Button, Icon } from "#tools";
import { Art } from "../art/Art";
import { pieceArt } from "../art/catalogue";
import { useTable } from "../table";
import { Offer } from "./Offer";

const PIECES = ["block", "trap", "chest", "core", "portal", "master", "entrance"];
const MOST_SQUARES_NAMED = 6;

/** Whether the dungeon may open, and advice on building it. */
export function EditorNotes() {
  const { game, prompt, texts } = useTable();
  const faults = Object.entries(game.draft?.problems ?? {});
  return (
    <>
      <div class={faults.length ? "dd-verdict problem" : "dd-verdict"} role="status">
        <p>
          <Icon name={faults.length ? "warning" : "check"} />{" "}
          <b>{texts.say(faults.length ? "board.illegal" : "board.legal")}</b>
        </p>
        {faults.map(([problem, squares]) => (
          <p key={problem} class="dd-word" data-problem={problem}>
            {texts.say(`problem.${problem}`)}
            {squares.length > 0 && squares.length <= MOST_SQUARES_NAMED && ` (${texts.list(squares)})`}
          </p>
        ))}
      </div>
      {prompt && <p class="muted small">{texts.say("board.editor_note")}</p>}
    </>
  );
}

/** The master's tools, and the dungeon's file. */
export function Workbench() {
  const { game, prompt, texts, intent, intend, intendOnMap, saveDraft, loadDraft } = useTable();
  const { stock = {} } = game.draft ?? {};
  const laying = intent.tool === "sheets";
  if (!prompt) return null;
  return (
    <>
      <fieldset class="dd-stores dd-palette" aria-label={texts.say("board.tools")}>
        <Offer of={{ kind: "move_piece" }} art={pieceArt("move")} always>
          {texts.say("board.tool.move")}
        </Offer>
        <Offer of={{ kind: "remove" }} art={pieceArt("erase")} always>
          {texts.say("board.tool.remove")}
        </Offer>
        <Offer of={{ kind: "swap_chips" }} art={pieceArt("swap")} always>
          {texts.say("board.tool.swap")}
        </Offer>
        <Button
          pressed={laying}
          data-act
          data-tool="sheets"
          onClick={() => (laying ? intend({}) : intendOnMap({ tool: "sheets" }))}
        >
          <Art of={pieceArt("sheet")} />
          {texts.say("board.tool.sheets")}
        </Button>
        {PIECES.map((piece) => (
          <Offer key={piece} of={{ kind: "place", piece }} art={pieceArt(piece)} always>
            <span class="dd-word">{texts.say(`board.tool.${piece}`)}</span>
            {piece in stock && <span class="dd-count"> {stock[piece]}</span>}
          </Offer>
        ))}
      </fieldset>
      <div class="dd-stores dd-files">
        <Offer of={{ kind: "new_dungeon" }}>
          <Icon name="rematch" />
          {texts.say("board.new_dungeon")}
        </Offer>
        <Offer of={{ kind: "clear" }} title={texts.say("choice.clear")} always>
          <Icon name="close" />
          {texts.say("board.clear")}
        </Offer>
        <Button icon="download" data-draft="save" onClick={saveDraft}>
          {texts.say("board.save")}
        </Button>
        <Button icon="upload" data-draft="load" onClick={loadDraft}>
          {texts.say("board.load")}
        </Button>
      </div>
    </>
  );
}
