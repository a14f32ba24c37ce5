/** Encounters that are over. One that resolved by itself holds the table for a moment, before play moves on. */
import {
  type BoardProps,
  Button,
  reducedMotion,
  useEffect,
  useHappenings,
  useLayoutEffect,
  useState,
} from "#tools";
import { Card } from "./Card";
import { ResultStamp } from "./Challenge";
import { Fan } from "./Fan";
import { exactly, PriceTag } from "./Forecast";
import { Hand } from "./Hand";
import { useLookup } from "./lookup";
import type { Controls } from "./Offers";
import type { GameView, LastEncounter, UnseenEncounter } from "./wire";

export type Past = LastEncounter & Partial<UnseenEncounter>;

const FIGHT_MS = 2600;
const OTHER_MS = 1600;

/** The viewer's own encounter that now holds the table, if any, and the way to go on from it. */
export function useInterlude({
  feed,
  seat = "",
  animating,
}: Pick<BoardProps, "feed" | "seat" | "animating">) {
  const [queue, setQueue] = useState<readonly Past[]>([]);
  useHappenings<GameView>(feed, ({ events, before, after, jumped }) => {
    const [was, now] = [before?.quests[seat], after?.quests[seat]];
    if (jumped) setQueue([]);
    if (!events.some((event) => event.seat === seat && !["chat", "point"].includes(event.kind))) return;
    const fresh =
      now?.unseen?.filter(({ number }) => !was?.unseen?.some((each) => each.number === number)) ?? [];
    const final =
      now?.ending && !was?.ending && now.last?.card === was?.encounter?.card ? now.last : undefined;
    const toShow = reducedMotion.value ? [] : fresh.length === 0 && final ? [final] : fresh;
    setQueue(toShow);
    // Said before the drawing, or the ending would appear for one frame.
    if (toShow.length > 0) animating(true);
  });
  const [past] = queue;
  const goOn = () => setQueue((waiting) => waiting.slice(1));
  useLayoutEffect(() => animating(past !== undefined), [past]);
  useEffect(() => {
    if (!past) return;
    const timer = setTimeout(goOn, past.stance === "fight" ? FIGHT_MS : OTHER_MS);
    return () => clearTimeout(timer);
  }, [past]);
  return { past, goOn };
}

/** How it came out, and what it cost. */
function Verdict({ past: { result, downgrades = 0, damage = 0 } }: { past: Past }) {
  return (
    <span class="mq-verdict">
      {result && <ResultStamp result={result} />}
      {downgrades + damage > 0 && (
        <PriceTag price={{ downgrades: exactly(downgrades), damage: exactly(damage) }} />
      )}
    </span>
  );
}

export function Recap({ past, controls }: { past: Past; controls: Controls }) {
  const lookup = useLookup();
  return (
    <div class="mq-recap" data-card={past.card}>
      <p class="mq-caption">
        {lookup.say("last", { card: past.card, variant: past.stance })} <Verdict past={past} />
      </p>
      <Fan label={lookup.say("fan.last")} cards={past.fan} controls={controls} settled />
    </div>
  );
}

export function Interlude({ past, controls, goOn }: { past: Past; controls: Controls; goOn: () => void }) {
  const lookup = useLookup();
  return (
    <div class="mq-scene mq-interlude">
      <div class="mq-encounter">
        <Card shown={lookup.face(past.card, past.face)} onOpen={controls.open} />
        <div class="mq-challenge">
          <h2>{lookup.say("past", { card: past.card, variant: past.stance })}</h2>
          {past.stance === "fight" && (
            <p class="mq-note">{lookup.say("needed", { need: lookup.need(past.card) })}</p>
          )}
          <Verdict past={past} />
        </div>
        {/* Away from the decisions' place, so that a late tap cannot land on Fight or Flee. */}
        <Button class="mq-go-on" icon="forward" label={lookup.say("go_on")} onClick={goOn} />
      </div>
      <Hand topic={past.card} hint={undefined}>
        <Fan label={lookup.say("fan")} cards={past.fan} controls={controls} settled />
      </Hand>
    </div>
  );
}
