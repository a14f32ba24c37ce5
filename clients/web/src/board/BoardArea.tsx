import { useErrorBoundary, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "../device/settings";
import { choicesOf } from "../protocol/choices";
import { isMap } from "../protocol/merge-patch";
import type { PackFile } from "../protocol/types";
import { Choices } from "../ui/Choices";
import type { BoardProps } from "./contract";
import { useBoard } from "./loader";
import { picturesOf } from "./pictures";
import { useTermTaps } from "./terms";

/** Whatever a game shows, as names and values. */
function PlainFacts({ facts }: { facts: unknown }) {
  if (Array.isArray(facts) && !facts.some(isMap)) return <>{facts.join(", ")}</>;
  if (typeof facts !== "object" || facts === null) return <>{String(facts)}</>;
  return (
    <dl class="plain-facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <PlainFacts facts={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface Props extends Omit<BoardProps, "game" | "pack" | "cards" | "pictures"> {
  file: PackFile;
  /** What the board last told `animating`. */
  busyBoard: boolean;
}

const nothing = () => {};

/** The props of a board that shows past moves, on which nothing can be played. */
export const LOOK_ONLY = {
  replay: true,
  prompt: undefined,
  busy: false,
  act: nothing,
  hint: undefined,
  point: undefined,
  saveDraft: nothing,
  loadDraft: nothing,
};

/** The game's board. If it has none, or that fails, the match is played from its choices and plain facts. */
export function BoardArea({ file, busyBoard, ...props }: Props) {
  const { view, texts, seat, prompt, act, hint, replay } = props;
  const [thrown] = useErrorBoundary((error) => console.error(error));
  const [listing, setListing] = useState(false);
  const { Board, failed } = useBoard(file.board);
  const pictures = useMemo(() => picturesOf(file.pack), [file.pack]);
  useTermTaps(texts);
  useLayoutEffect(() => {
    if (thrown) props.animating(false);
  }, [thrown]);
  const choices = <Choices choices={choicesOf(prompt)} texts={texts} act={act} hint={hint} />;
  if (!Board || thrown)
    return (
      <>
        {(failed || thrown) && (
          <p class="problem" role="alert">
            {t("web.board_failed")}
          </p>
        )}
        {prompt && <div class="panel">{choices}</div>}
        <div class="panel">
          <PlainFacts facts={view.game} />
        </div>
      </>
    );
  return (
    <>
      <div class="board" aria-busy={busyBoard}>
        <Board {...props} game={view.game} pack={file.pack} cards={file.cards} pictures={pictures} />
      </div>
      {seat && !replay && !view.outcome && (
        <details class="all-choices" onToggle={(event) => setListing(event.currentTarget.open)}>
          <summary class="muted small">{t("web.all_choices")}</summary>
          {listing && choices}
        </details>
      )}
    </>
  );
}
