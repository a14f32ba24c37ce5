import { Button, Choices, type ChoiceView, type ComponentChildren, choicesOf, useRef } from "#tools";
import { cardArt, pieceArt, skillArt, unitArt } from "../art/catalogue";
import { type Forecast, forecastOf, resultOf } from "../forecast";
import { isFriendlyFire, nextField, ordersFor, readyUnits, UNIT_FIELDS } from "../intent";
import { liftedSquare } from "../marks";
import { type Table, TableContext, useTable } from "../table";
import { aboutOf, type Square } from "../view";
import { Offer, Opener } from "./Offer";
import { Plan } from "./Outlook";
import { Call, Chest, Trap } from "./Questions";
import { Scroller } from "./Scroller";

/** The prompts that interrupt a turn. */
export const QUESTIONS = ["trap", "call", "chest"];

/** The kinds of choice that the board has a control for. A later server's others get plain buttons. */
const DRAWN =
  `ready place remove move_piece swap_chips move_sheet clear new_dungeon deploy claim spare_allies move attack skill
  end_turn pray summon buy buy_material use place_block lay_chip reshuffle spring decline draw_skill craft equip unequip
  change_job call take_card take_gold list_trap unlist_trap reset_orders`.split(/\s+/);

interface Props {
  onChoose: (at: Square) => void;
  children: ComponentChildren;
}

/** What to do next, and the buttons for it. It stays in sight under the map. */
export function CommandBar(props: Props) {
  const table = useTable();
  // It holds still during a drag: if it grew, it would cover the square that the finger is heading for.
  const steady = useRef(table);
  if (!table.dragging.value) steady.current = table;
  return (
    <TableContext.Provider value={steady.current}>
      <Bar {...props} />
    </TableContext.Provider>
  );
}

function Bar({ onChoose, children }: Props) {
  const table = useTable();
  const { game, prompt, intent, texts, act, hint } = table;
  const weighed = forecastOf(intent.preview?.action, game, prompt);
  const aimed = intent.aim && prompt?.choices[intent.aim.name];
  const resting = prompt?.key === "build" && !liftedSquare(intent);
  const others = choicesOf(prompt).filter((choice) => !DRAWN.includes(String(choice.do.kind)));
  const betrayal = ordersFor(prompt, intent.unit ?? "").find(isFriendlyFire);
  const Question = { trap: Trap, call: Call, chest: Chest }[prompt?.key ?? ""];
  return (
    <div class={`dd-bar${Question ? " dd-asking" : ""}${prompt ? "" : " dd-idle"}`}>
      <Scroller class="dd-orders">
        {children}
        <div class="dd-guide">
          <div aria-live="polite">{weighed ? <Plan of={weighed} /> : guidance(table, aimed)}</div>
          {betrayal && !weighed && !aimed && !intent.tool && (
            <Offer of={betrayal} class="quiet danger dd-betrayal" art={pieceArt("atk")}>
              {texts.say("board.hit_ally")}
            </Offer>
          )}
        </div>
        <div class="dd-commands">
          {weighed ? (
            <Weighing forecast={weighed} onChoose={onChoose} />
          ) : (aimed || intent.tool) && !resting ? (
            <Aiming choice={aimed} />
          ) : Question ? (
            <Question />
          ) : (
            <Orders />
          )}
          {others.length > 0 && <Choices choices={others} texts={texts} act={act} hint={hint} />}
        </div>
      </Scroller>
    </div>
  );
}

function guidance(
  { prompt, intent, shown, game, texts, name }: Table,
  aimed: ChoiceView | undefined,
): string {
  if (intent.tool === "point") return texts.say("board.guide.point");
  if (!prompt) return texts.say(`phase.${shown.phase}`);
  if (intent.tool) return texts.say(intent.grip ? "board.guide.sheet_to" : "board.guide.sheet");
  const field = aimed && intent.aim && nextField(aimed, intent.aim.picked);
  if (aimed && field) {
    const facts = { ...aimed.do, ...aimed.about, ...intent.aim?.picked };
    if (aboutOf(aimed).swap) return texts.say("board.guide.lay_chip.swap");
    const general = texts.say("board.guide.aim", { choice: texts.choice(aimed), pick: texts.pick(field) });
    return texts.say(`board.guide.${aimed.do.kind}.${field}`, facts, general);
  }
  if (QUESTIONS.includes(prompt.key)) return texts.prompt(prompt);
  if (prompt.key === "altar") return texts.say("board.guide.altar");
  const { unit } = intent;
  if (!unit) return texts.say(prompt.key === "deploy" ? "board.guide.deploy" : "board.guide.done");
  const can = (kind: string) =>
    ordersFor(prompt, unit).some((each) => each.do.kind === kind && !isFriendlyFire(each));
  const variant = ["deploy", "move", "attack"].filter(can).join("_") || (can("skill") ? undefined : "spent");
  return texts.say("board.guide.unit", { name: name(unit), steps: game.units[unit]?.steps, variant });
}

/** After a first tap. A second tap on the same square does what the button does. */
function Weighing({ forecast, onChoose }: Pick<Props, "onChoose"> & { forecast: Forecast }) {
  const { intent, intend, act, busy, texts } = useTable();
  const confirm = () => {
    if (intent.preview?.at) return onChoose(intent.preview.at);
    if (busy) return;
    act(forecast.action);
    intend({ unit: intent.unit });
  };
  return (
    <>
      <Button
        icon="close"
        label={texts.say("board.cancel")}
        data-act
        data-cancel
        onClick={() => intend({ ...intent, preview: undefined })}
      />
      <Button
        class={forecast.result.ends === "loss" ? "" : "primary"}
        icon="check"
        data-act
        data-go
        data-leads={JSON.stringify(forecast.action)}
        onClick={confirm}
      >
        {texts.say("board.confirm")}
      </Button>
    </>
  );
}

function Aiming({ choice }: { choice: ChoiceView | undefined }) {
  const { game, cards, prompt, intent, intend, intendOnMap, texts, name } = useTable();
  const field = (choice && intent.aim && nextField(choice, intent.aim.picked)) ?? "";
  const named = [...UNIT_FIELDS, "sheet"].includes(field) ? (choice?.pick?.[field] ?? []) : [];
  const lifted = liftedSquare(intent);
  return (
    <>
      {choice &&
        named.map((value) => {
          const unit = game.units[String(value)];
          return (
            <Offer
              key={value}
              of={choice}
              picked={{ ...intent.aim?.picked, [field]: value }}
              forecast="first_tap"
              art={unit && unitArt(unit.kind, cards)}
            >
              {unit ? `${name(String(value))} ${unit.hp}/${unit.max_hp}` : texts.value(field, value)}
            </Offer>
          );
        })}
      {prompt?.key === "build" && lifted && !intent.tool && (
        <Offer of={{ kind: "remove" }} picked={{ at: lifted }} art={pieceArt("erase")}>
          {texts.say("board.tool.remove")}
        </Offer>
      )}
      {choice?.do.kind === "summon" && <Opener panel="summon">{texts.say("board.another_monster")}</Opener>}
      <Button
        class="dd-last"
        icon="close"
        data-act
        data-cancel
        onClick={() => (intent.grip ? intend({ tool: "sheets" }) : intendOnMap({ unit: intent.unit }))}
      >
        {texts.say(choice?.do.kind === "summon" && prompt?.key !== "altar" ? "board.finish" : "board.cancel")}
      </Button>
    </>
  );
}

function Orders() {
  const { game, cards, prompt, intent, intendOnMap, texts } = useTable();
  const ready = readyUnits(game, prompt);
  const next = ready[(ready.indexOf(intent.unit ?? "") + 1) % ready.length];
  const waiting = ready.filter((id) => !game.units[id]?.moved && id !== "master");
  const pray = prompt?.choices.pray;
  const { unit } = intent;
  // A skill that cannot be used keeps its place, and says why.
  const skills = (game.units[unit ?? ""]?.skills ?? []).filter((skill) =>
    [prompt?.choices, aboutOf(prompt).off].some((names) => names?.[`skill:${unit}:${skill}`]),
  );
  const { falls, may_fall: mayFall, may_lose: mayLose } = resultOf(prompt?.choices.end_turn, {});
  return (
    <>
      {pray && <Offer of={pray} class="primary" art={pieceArt("mana")} />}
      {(pray || prompt?.choices.summon) && (
        <Opener panel="summon" class={pray ? "primary" : ""} art={pieceArt("slime")}>
          {texts.say("board.summon")}
        </Opener>
      )}
      {skills.map((skill) => (
        <Offer
          key={skill}
          of={{ kind: "skill", unit, skill }}
          art={cards.cards[skill] ? cardArt(skill, cards) : skillArt(skill, cards)}
          title={texts.say(`skill_text.${skill}`)}
          forecast="first_tap"
          always
        >
          {texts.say(`skill.${skill}`)}
        </Offer>
      ))}
      {choicesOf(prompt, { kind: "change_job" }).map((choice) => (
        <Offer
          key={choice.do.job}
          of={choice}
          art={unitArt(String(choice.do.job), cards)}
          title={texts.choice(choice)}
          forecast="first_tap"
        >
          {texts.say("board.become", choice.do)}
        </Offer>
      ))}
      <Offer of={{ kind: "spare_allies" }} />
      <span class="dd-last">
        {next && next !== intent.unit && game.phase !== "deploy" && (
          <Button icon="forward" data-act data-next onClick={() => intendOnMap({ unit: next })}>
            <span class="dd-wide">{texts.say("board.next_unit")}</span>
          </Button>
        )}
        <Offer
          of={{ kind: "end_turn" }}
          class={waiting.length ? "" : "primary"}
          forecast={falls || mayFall || mayLose ? "inside" : undefined}
        />
        <Offer of={{ kind: "ready" }} class="primary" always={prompt?.key === "build"}>
          {texts.say("choice.ready")}
        </Offer>
      </span>
    </>
  );
}
