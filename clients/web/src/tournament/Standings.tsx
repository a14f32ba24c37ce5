import { Name } from "../ui/Name";
import type { Followed } from "./following";
import { say } from "./words";

const COLUMNS = ["rank", "name", "points", "record", "buchholz", "sonneborn_berger"] as const;

export function Standings({ view: { standings, round }, you }: Followed) {
  if (standings.length === 0) return <p class="muted">{say("standings.empty")}</p>;
  return (
    <>
      <table class="event-standings">
        <thead>
          <tr>
            {COLUMNS.map((column) => (
              <th key={column} scope="col">
                {say(`column.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map((row) => (
            <tr key={row.player} class={row.player === you.player ? "own" : undefined}>
              <td>{row.rank}</td>
              <th scope="row">
                <Name>{row.name}</Name>{" "}
                {row.player === you.player && <span class="badge indigo">{say("mark.you")}</span>}
                {row.status !== "in" && <span class="badge">{say(`mark.${row.status}`)}</span>}
              </th>
              <td>
                <b>{row.points}</b>
              </td>
              <td>{`${row.wins}-${row.draws}-${row.losses}`}</td>
              <td>{row.buchholz}</td>
              <td>{row.sonneborn_berger}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {round > 0 && <p class="muted small">{say("ties")}</p>}
    </>
  );
}
