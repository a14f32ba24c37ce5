import { useErrorBoundary, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "../device/settings";
import { choicesOf } from "../protocol/choices";
import type { PackFile } from "../protocol/types";
import { Choices } from "../ui/Choices";
import { onDemand } from "../ui/on-demand";
import type { BoardProps } from "./contract";
import { useBoard } from "./loader";
import { picturesOf } from "./pictures";
import { useTermTaps } from "./terms";

const DefaultTable = onDemand(async () => (await import("../table/DefaultTable")).DefaultTable);
const MoreChoices = onDemand(async () => (await import("../table/MoreChoices")).MoreChoices);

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

/** The game's board. If it has none, or that fails, the match is played on the default table. */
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
        <div class="boardless">
          <DefaultTable view={view} seat={seat} texts={texts} hints={file.table_hints} />
          {prompt && (
            <div class="panel table-choices">
              {choices}
              <MoreChoices key={prompt.id} />
            </div>
          )}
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
