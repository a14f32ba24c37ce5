import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { t } from "../device/settings";
import { stored } from "../device/storage";
import type { Texts } from "../protocol/texts";
import type { GameFacts, NewRoom } from "../protocol/types";
import { OptionFields } from "../room/lobby/OptionFields";
import { TimeFields } from "../room/lobby/TimeFields";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { commitTyping, Segments } from "../ui/fields";
import { explain } from "../ui/loading";
import { NameField } from "../ui/NameField";
import { startRoom, tableSizes } from "./new-room";

export const LEVELS = ["easy", "normal", "hard"] as const;

/** The last match of each kind that was started here, to be offered again. */
const lastStarted = stored<Record<string, NewRoom>>("last-started", {});

export const soloOptions = (game: GameFacts) => lastStarted.value[`${game.id} solo`]?.options ?? {};

interface SideProps {
  game: GameFacts;
  texts: Texts;
  side: string | null | undefined;
  onChange: (side: string | undefined) => void;
}

export function SideField({ game, texts, side, onChange }: SideProps) {
  if (game.sides.length < 2) return null;
  const sides = game.sides.map((each) => [each, texts.say(`side.${each}`, {}, each)] as const);
  return (
    <Segments
      label={t("web.side")}
      options={[["", t("web.side.any")], ...sides]}
      value={side ?? ""}
      onChange={(chosen) => onChange(chosen || undefined)}
    />
  );
}

interface Props {
  game: GameFacts;
  texts: Texts;
  alone: boolean;
  onClose: () => void;
}

/** Sets up a match that needs nobody else: alone, or with bots in all other seats. */
export function NewMatch({ game, texts, alone, onClose }: Props) {
  const kind = `${game.id} ${alone ? "solo" : "bot"}`;
  const usual = { game: game.id, options: { players: alone ? 1 : tableSizes(game).company } };
  const draft = useSignal<NewRoom>(lastStarted.value[kind] ?? usual);
  const [problem, setProblem] = useState<unknown>();
  const [starting, setStarting] = useState(false);
  const room = draft.value;
  const change = (news: Partial<NewRoom>) => {
    draft.value = { ...draft.peek(), ...news };
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    if (starting) return;
    setStarting(true);
    commitTyping();
    const chosen = draft.peek();
    try {
      await startRoom({ ...chosen, bots: Number(chosen.options?.players) - 1 });
      lastStarted.value = { ...lastStarted.value, [kind]: chosen };
    } catch (error) {
      setProblem(error);
      setStarting(false);
    }
  };
  const options = (
    <OptionFields
      game={game}
      texts={texts}
      alone={alone}
      values={{ ...(room.pace && game.slow_options), ...room.options }}
      onChange={(field, value) => change({ options: { ...room.options, [field]: value ?? undefined } })}
    >
      {!alone && <TimeFields pace={room.pace} clock={room.clock} onChange={change} />}
    </OptionFields>
  );
  return (
    <Dialog title={t(alone ? "web.solo" : "web.bot")} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {alone ? (
          options
        ) : (
          <>
            {game.random_bots ? (
              <p class="muted small">{t("level_help.random")}</p>
            ) : (
              <Segments
                label={t("web.bot.level")}
                options={LEVELS.map((level) => [level, t(`level.${level}`)] as const)}
                value={room.bot_level ?? "normal"}
                help={texts.say(`level_help.${room.bot_level ?? "normal"}`, {}, "")}
                onChange={(level) => change({ bot_level: level })}
              />
            )}
            <SideField game={game} texts={texts} side={room.side} onChange={(side) => change({ side })} />
            <NameField />
            <details class="fold">
              <summary>{t("web.options.more")}</summary>
              {options}
            </details>
          </>
        )}
        <div class="pinned stack">
          {Boolean(problem) && (
            <p class="problem" role="alert">
              {explain(problem, texts)}
            </p>
          )}
          <Button submit class="primary" icon="play" data-start-here>
            {t("web.start")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
