import { useState } from "preact/hooks";
import { t } from "../device/settings";
import type { Texts } from "../protocol/texts";
import type { GameFacts } from "../protocol/types";
import { OptionFields } from "../room/lobby/OptionFields";
import { optionsOf } from "../room/lobby/options";
import { slowPaces } from "../room/lobby/TimeFields";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Check, Select } from "../ui/fields";
import { complain } from "../ui/loading";
import { NameField } from "../ui/NameField";
import { startRoom, tableSizes } from "./new-room";

/** The options whose values say how a company plays together, such as a mode. */
const waysToPlay = (game: GameFacts) =>
  optionsOf(game).flatMap(({ field, forOnePlayer }) => (forOnePlayer && field !== "players" ? [field] : []));

/** Asks for the pace, the way to play, and the options that the game sets differently in a slow room. */
export function NewSlowRoom({
  game,
  texts,
  onClose,
}: {
  game: GameFacts;
  texts: Texts;
  onClose: () => void;
}) {
  const [pace, setPace] = useState(1);
  const [options, setOptions] = useState(game.slow_options ?? {});
  const [rated, setRated] = useState(false);
  const [starting, setStarting] = useState(false);
  const start = async () => {
    if (starting) return;
    setStarting(true);
    const players = tableSizes(game).company;
    await startRoom({ game: game.id, pace, rated, options: { ...options, players } }).catch(complain);
    setStarting(false);
  };
  return (
    <Dialog title={t("web.slow")} onClose={onClose}>
      <p>{t("web.pace.about")}</p>
      <OptionFields
        game={game}
        texts={texts}
        alone={false}
        only={[...waysToPlay(game), ...Object.keys(options)]}
        values={options}
        onChange={(field, value) => setOptions({ ...options, [field]: value ?? undefined })}
      >
        <Select label={t("web.pace")} options={slowPaces()} value={pace} onChange={setPace} />
      </OptionFields>
      <Check label={t("rated.choose")} checked={rated} onChange={setRated} />
      <NameField />
      <Button class="primary" icon="friends" data-start-here onClick={start}>
        {t("web.invite")}
      </Button>
    </Dialog>
  );
}
