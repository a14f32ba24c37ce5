import { useErrorBoundary } from "preact/hooks";
import { t } from "../device/settings";
import { isMap } from "../protocol/merge-patch";
import { boardOf } from "./boards";
import type { BoardProps } from "./contract";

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

/** The game's own board, or its plain facts if it has none. A board that fails leaves the choices working. */
export function BoardArea(props: BoardProps<unknown, unknown>) {
  const [fault] = useErrorBoundary((error) => console.error(error));
  const Board = boardOf(props.view.room.game)?.Board;
  if (Board && !fault)
    return (
      <div class="board">
        <Board {...props} />
      </div>
    );
  return (
    <div class="panel stack">
      {fault && (
        <p class="problem" role="alert">
          {t("web.board_failed")}
        </p>
      )}
      <PlainFacts facts={props.game} />
    </div>
  );
}
