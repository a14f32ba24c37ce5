import {
  type Action,
  type BoardProps,
  Button,
  useEffect,
  useLogFilter,
  useMemo,
  useRef,
  useSignal,
  useState,
} from "#tools";
import { useFit } from "./fit";
import { type Intent, showing, validIntent } from "./intent";
import { DungeonMap, type Zoom } from "./map/DungeonMap";
import { piecesOf } from "./map/Floor";
import { type Marks, marksOf } from "./marks";
import { CommandBar, QUESTIONS } from "./panels/CommandBar";
import { Dialogs } from "./panels/Dialogs";
import { EditorNotes, Workbench } from "./panels/Editor";
import { FirstTip, Force } from "./panels/Forces";
import { Inspector, Study } from "./panels/Inspector";
import { Opening } from "./panels/Opening";
import { Scoreboard } from "./panels/Scoreboard";
import { usePlayback } from "./playback/usePlayback";
import { floorOf } from "./squares";
import { type Table, TableContext } from "./table";
import { asHeroesSee, type Cards, type Game, heroesHear, nameKey, type Square, unitAt } from "./view";

const NO_MARKS: Marks = new Map();

export function Board(props: BoardProps<Game, unknown, Cards>) {
  const { game, texts, hint, busy, point } = props;
  const player = usePlayback(props);
  const [said, setSaid] = useState<{ go: string; intent: Intent }>({ go: "", intent: {} });
  const [calls, setCalls] = useState(0);

  const [studied, setStudied] = useState<string>();
  const [covered, setCovered] = useState(false);
  const [zoom, setZoom] = useState<Zoom>();
  const board = useFit();

  const dragging = useSignal(false);
  const over = useSignal<Square | undefined>(undefined);
  const pointed = useSignal<Action | undefined>(undefined);
  useLogFilter(covered ? heroesHear : undefined);

  const playing = player.beat.value?.game;
  const current = playing ?? game;
  const shown = useMemo(() => (covered ? asHeroesSee(current) : current), [covered, current]);
  // A new turn or a question waits until what led to it has been shown.
  const go = `${game.phase} ${game.turn}`;
  const asked = useRef<number | undefined>(undefined);
  const newQuestion = QUESTIONS.includes(props.prompt?.key ?? "") && props.prompt?.id !== asked.current;
  const behind = !!playing && (`${playing.phase} ${playing.turn}` !== go || newQuestion);
  const prompt = behind ? undefined : props.prompt;
  asked.current = prompt?.id;

  const intent = useMemo(
    () => validIntent(said.go === go ? said.intent : { panel: said.intent.panel }, game, prompt),
    [said, go, game, prompt],
  );
  const marks = useMemo(
    () => (behind ? NO_MARKS : marksOf(game, prompt, intent)),
    [behind, game, prompt, intent],
  );
  const intend = (next: Intent) => {
    setSaid({ go, intent: next });
    setStudied(undefined);
  };
  const table: Table = {
    ...props,
    prompt,
    shown,
    intent,
    intend,
    over,
    dragging,
    pointed,
    intendOnMap: (next) => {
      intend(next);
      setCalls((count) => count + 1);
    },
    name: (id) => texts.say("board.unit.name", { unit: nameKey(id, shown) }),
  };

  useEffect(() => {
    if (!hint) return;
    player.skip();
    const next = showing(hint, game, props.prompt);
    (next.panel || !(next.unit || next.aim) ? intend : table.intendOnMap)(next);
  }, [hint]);

  const choose = (at: Square, tapped = false) => {
    const mark = marks.get(at);
    if (intent.tool === "point") {
      if (game.dungeon && floorOf(game.dungeon).includes(at)) point?.(at);
      intend({ unit: intent.unit });
    } else if (!mark) {
      intend({ ...intent, preview: undefined });
      setStudied(unitAt(shown, at) ?? piecesOf(shown).get(at));
    } else if (tapped && mark.action && game.turn && intent.preview?.at !== at) {
      intend({ ...intent, preview: { action: mark.action, at } });
    } else if (!(busy && mark.action)) {
      if (mark.action) props.act(mark.action);
      intend(mark.next);
    }
  };

  const commanding = game.sides[props.seat ?? ""] === "master";

  const cancel = ({ key }: KeyboardEvent) => {
    if (key === "Escape" && !intent.panel) intend(game.phase === "deploy" ? {} : { unit: intent.unit });
  };

  return (
    <TableContext.Provider value={table}>
      {shown.dungeon ? (
        // biome-ignore lint/a11y/noStaticElementInteractions: Escape bubbles up from the controls inside
        <div
          ref={board}
          class="dd"
          data-phase={shown.phase}
          data-asking={prompt?.key}
          data-playing={!!playing || undefined}
          aria-busy={busy}
          onKeyDown={cancel}
        >
          <div class="dd-screen">
            <div class="dd-main">
              <Scoreboard covered={covered} onCover={setCovered} zoom={zoom} onZoom={setZoom} />
              <DungeonMap
                dungeon={shown.dungeon}
                player={player}
                marks={marks}
                calls={calls}
                home={!QUESTIONS.includes(prompt?.key ?? "")}
                zoom={zoom}
                onZoom={setZoom}
                onChoose={choose}
              />
              <CommandBar onChoose={choose}>
                {studied && (
                  <div class="dd-peek">
                    <Study of={studied} />
                    <Button
                      class="quiet small"
                      icon="close"
                      label={props.texts.say("web.close")}
                      onClick={() => setStudied(undefined)}
                    />
                  </div>
                )}
              </CommandBar>
            </div>
            <div class="dd-dock">
              {shown.draft ? (
                <Workbench />
              ) : (
                <Force side={commanding ? "master" : "heroes"} onStudy={setStudied} />
              )}
            </div>
          </div>
          <div class="dd-side">
            {shown.draft ? (
              <EditorNotes />
            ) : (
              <>
                <FirstTip />
                <Force side={commanding ? "heroes" : "master"} onStudy={setStudied} />
                <Inspector of={studied ?? intent.unit} />
              </>
            )}
            <Button
              class="quiet"
              icon="info"
              data-panel="keys"
              onClick={() => intend({ unit: intent.unit, panel: "keys" })}
            >
              {texts.say("board.panel.keys")}
            </Button>
          </div>
          <Dialogs />
        </div>
      ) : (
        <Opening />
      )}
    </TableContext.Provider>
  );
}
