import "./styles/table.css";
import {
  type Action,
  type BoardProps,
  Button,
  choicesOf,
  type GameEvent,
  Shuffling,
  Tip,
  toast,
  useHappenings,
  useLayoutEffect,
  useState,
} from "#tools";
import { CardSheet } from "./CardSheet";
import { DeckList, UnlockList } from "./Deck";
import { Gallery } from "./Fan";
import { Hand, useRoomAbove } from "./Hand";
import { Lookup, LookupContext } from "./lookup";
import { type Choice, type Controls, cardOf, inOrder, OffersOn } from "./Offers";
import { Interlude, useInterlude } from "./Past";
import { Scene } from "./Scene";
import { Rivals, Standing } from "./Standing";
import type { About, Event, GameView, ResolvedCards } from "./wire";

const MOST_NEWS = 5;
const NEWS: string[] = [
  "no_target",
  "hurt",
  "hearts",
  "gift",
  "rested",
  "helped",
  "searched",
  "result",
] satisfies Event["kind"][];

/** Whether an event needs a line on the table, because the cards there do not show it. */
const isNews = ({ kind, variant }: GameEvent) =>
  (NEWS.includes(kind) && variant !== "dealt") ||
  (kind === "turned" && (variant === "treasure" || variant === "damage"));

export function Board({
  view,
  game: whole,
  cards,
  texts,
  seat,
  prompt,
  act,
  hint,
  feed,
  point,
  replay,
  recap,
  animating,
  pictures,
}: BoardProps<GameView, unknown, ResolvedCards>) {
  // Practice earns no unlock.
  const game = view.room.practice ? { ...whole, unlocks: undefined } : whole;
  const lookup = new Lookup(cards, texts, pictures, cards.strict_difficulties.includes(game.difficulty));
  const [chosen, setChosen] = useState(
    recap ? Object.keys(game.quests).find((each) => each !== seat) : undefined,
  );
  const [sheet, setSheet] = useState<string>();
  const [list, setList] = useState<"deck" | "unlocks">();
  const [news, setNews] = useState<Record<string, GameEvent[]>>({});
  const seats = Object.keys(game.quests);
  useHappenings<GameView>(feed, ({ events, before, after, jumped }) => {
    // A patch leaves the quests that it does not touch as the same objects.
    if (recap) setChosen((was) => seats.find((each) => before?.quests[each] !== after?.quests[each]) ?? was);
    const fresh: typeof news = {};
    for (const event of events) {
      if (event.kind === "point") toast(texts.event(event));
      else if (event.kind !== "chat") fresh[String(event.seat)] ??= [];
      if (isNews(event)) fresh[String(event.seat)]?.push(event);
    }
    setNews((earlier) => (jumped ? {} : { ...earlier, ...fresh }));
  });

  const watched = chosen ?? (seat && seat in game.quests ? seat : seats[0]) ?? "";
  const quest = game.quests[watched];
  const own = !quest || watched === seat;
  const interlude = useInterlude({ feed, seat: replay ? undefined : seat, animating });
  const past = own ? interlude.past : undefined;
  const answer = (action: Action) => {
    setSheet(undefined);
    act(action);
  };
  const controls: Controls = {
    choices: own && !past ? inOrder(choicesOf(prompt) as Choice[]) : [],
    notes: (own && (prompt?.about as About | undefined)?.notes) || [],
    hint,
    act: answer,
    open: setSheet,
  };
  const toPick = controls.choices.flatMap((choice) => cardOf(choice) ?? []);
  const tipKey = own && prompt && `board.tip.${prompt.key}`;
  const tip = tipKey && texts.has(tipKey) && <Tip id={`maiden.${prompt.key}`}>{texts.say(tipKey)}</Tip>;
  const topic = `${quest?.encounters}/${own && prompt?.key}`;
  useLayoutEffect(() => {
    // Someone who is writing in the chat is left where she is.
    if (own && prompt && !document.activeElement?.matches("input, textarea")) scrollTo(0, 0);
  }, [topic]);
  const table = useRoomAbove();
  useLayoutEffect(() => {
    // The page looked for a choice to focus while the interlude hid them all.
    if (!past && document.activeElement?.matches("body, .question"))
      table.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus({ preventScroll: true });
  }, [past]);
  const over = view.outcome !== undefined;
  const helping = over ? undefined : quest?.encounter?.helping;
  return (
    <LookupContext.Provider value={lookup}>
      <div class={over && !past && !replay ? "mq" : "mq fitted"} ref={table}>
        {seats.length > 1 && <Rivals game={game} over={over} watched={watched} onWatch={setChosen} />}
        {!own && prompt && (
          <Button
            class="primary"
            icon="back"
            data-act
            data-signpost
            data-autofocus
            onClick={() => setChosen(undefined)}
          >
            {lookup.say("back")}
          </Button>
        )}
        <div class="mq-table" data-level={quest?.level}>
          {quest ? (
            <>
              <Standing game={game} seat={watched} quest={quest} open={setSheet} show={setList} />
              {past ? (
                <Interlude key={past.number} past={past} controls={controls} goOn={interlude.goOn} />
              ) : (
                <Scene
                  key={watched}
                  quest={quest}
                  controls={controls}
                  topic={topic}
                  tip={tip}
                  news={news[watched]?.slice(-MOST_NEWS) ?? []}
                  over={over}
                  aided={helping ? game.quests[helping]?.encounter : undefined}
                  unlocks={own ? game.unlocks : undefined}
                />
              )}
            </>
          ) : toPick.length > 0 ? (
            <Hand topic={topic} hint={hint}>
              <Gallery cards={toPick.map((card) => lookup.usual(card))} controls={controls} />
            </Hand>
          ) : (
            <Shuffling />
          )}
        </div>
      </div>
      {list === "deck" && quest && (
        <DeckList quest={quest} open={setSheet} onClose={() => setList(undefined)} />
      )}
      {list === "unlocks" && game.unlocks && (
        <UnlockList unlocks={game.unlocks} onClose={() => setList(undefined)} />
      )}
      {sheet && (
        <CardSheet card={sheet} face={quest?.cards[sheet]} onClose={() => setSheet(undefined)}>
          <OffersOn card={sheet} controls={controls} />
          {quest?.encounter?.fan.some(({ card, kept }) => card === sheet && kept) && (
            <p class="small">{lookup.say("kept")}</p>
          )}
          {point && (
            <Button class="small" icon="pin" onClick={() => point(sheet.slice(0, 32))}>
              {lookup.say("point")}
            </Button>
          )}
        </CardSheet>
      )}
    </LookupContext.Provider>
  );
}
