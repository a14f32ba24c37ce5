import { useState } from "preact/hooks";
import { Cover } from "../board/Cover";
import { Rules } from "../board/Rules";
import { language, t, translated } from "../device/settings";
import { api } from "../protocol/api";
import { Texts } from "../protocol/texts";
import type { GameFacts } from "../protocol/types";
import { Button } from "../ui/Button";
import { useLoaded } from "../ui/loading";
import { NewMatch, soloOptions } from "./NewMatch";
import { NewSlowRoom } from "./NewSlowRoom";
import { tableSizes, useStartRoom } from "./new-room";
import { QuickMatch } from "./QuickMatch";

export function GameCard({ game }: { game: GameFacts }) {
  const [open, setOpen] = useState<"bot" | "solo" | "quick" | "slow" | "rules">();
  const startRoom = useStartRoom();
  const hash = game.packs[0]?.hash ?? "";
  const { value: file } = useLoaded(hash, () => api.pack(hash));
  const texts = new Texts(language.value, file?.texts);
  const { usual, company } = tableSizes(game);
  const start = (options: Record<string, unknown>) => startRoom({ game: game.id, options });
  const shared = { game, texts, onClose: () => setOpen(undefined) };
  return (
    <article class="panel game-card" data-game={game.id}>
      <Cover game={game} />
      <div class="row unbroken">
        <h2 class="grow">{translated(game.name)}</h2>
        <Button class="quiet small" icon="book" onClick={() => setOpen("rules")}>
          {t("web.rules")}
        </Button>
      </div>
      <p class="muted grow">{translated(game.blurb)}</p>
      <div class="ways-in">
        {usual === 1 && (
          <div class="row unbroken main-way">
            <Button class="primary" icon="play" onClick={() => start(soloOptions(game))}>
              {t("web.solo")}
            </Button>
            <Button icon="settings" label={t("web.solo.options")} onClick={() => setOpen("solo")} />
          </div>
        )}
        {company > 0 && (
          <>
            <Button class={usual === 1 ? "" : "primary main-way"} icon="bot" onClick={() => setOpen("bot")}>
              {t("web.bot")}
            </Button>
            <Button icon="friends" onClick={() => start({ players: company })}>
              {t("web.invite")}
            </Button>
            {!game.no_quick_match && (
              <Button icon="bolt" onClick={() => setOpen("quick")}>
                {t("web.quick")}
              </Button>
            )}
            <Button icon="clock" onClick={() => setOpen("slow")}>
              {t("web.slow")}
            </Button>
          </>
        )}
      </div>
      {file && (open === "bot" || open === "solo") && <NewMatch alone={open === "solo"} {...shared} />}
      {file && open === "quick" && <QuickMatch {...shared} />}
      {file && open === "slow" && <NewSlowRoom {...shared} />}
      {file && open === "rules" && <Rules {...shared} file={file} />}
    </article>
  );
}
