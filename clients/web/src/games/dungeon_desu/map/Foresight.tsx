/** What the action under the pointer, or the one tapped once, would do. */
import { type Forecast, forecastOf } from "../forecast";
import type { Marks } from "../marks";
import { Plan } from "../panels/Outlook";
import { middleOf, onSquare } from "../squares";
import { useTable } from "../table";
import { aboutOf } from "../view";

function usePointedAt(marks: Marks): Forecast | undefined {
  const { game, prompt, over, pointed } = useTable();
  return game.turn
    ? forecastOf(marks.get(over.value ?? "")?.action ?? pointed.value, game, prompt)
    : undefined;
}

/** On the map: the way of a move, the foes that could hit its end, and whom an action touches. */
export function Foresight({ marks }: { marks: Marks }) {
  const { game, shown, prompt, intent } = useTable();
  const forecast = usePointedAt(marks) ?? forecastOf(intent.preview?.action, game, prompt);
  if (!forecast) return null;
  const { choice, result, path = [], threats = [] } = forecast;
  const placesOf = (units: string[]) => [...new Set(units)].flatMap((id) => shown.units[id]?.at || []);
  const touched = [...(aboutOf(choice).hits ?? []), ...Object.keys({ ...result.hp, ...result.statuses })];
  return (
    <g>
      {placesOf(threats).map((at) => (
        <g key={at} class="dd-menace" data-menace={at}>
          <path d={`M${middleOf(at)}L${middleOf(path.at(-1) ?? at)}`} />
          <circle r="21" transform={onSquare(at)} />
        </g>
      ))}
      {path.length > 0 && (
        <g class="dd-path" data-path={path.join(" ")}>
          <polyline points={path.map(middleOf).join(" ")} />
          <polyline points={path.map(middleOf).join(" ")} />
        </g>
      )}
      {placesOf(touched).map((at) => (
        <circle key={at} class="dd-foreseen" r="22" transform={onSquare(at)} />
      ))}
    </g>
  );
}

/** In words, over the notices. It takes no room, so the map stays still under the pointer. */
export function Caption({ marks }: { marks: Marks }) {
  const forecast = usePointedAt(marks);
  return forecast ? (
    <div class="dd-caption" aria-hidden="true">
      <Plan of={forecast} />
    </div>
  ) : null;
}
