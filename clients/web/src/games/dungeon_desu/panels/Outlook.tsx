/** Forecasts on the page. What is unsure has a dashed outline, as well as its words. */
import { type Action, choicesOf, Ends } from "#tools";
import { type Forecast, resultOf } from "../forecast";
import { forecastPhrases, headline, type Phrase, resultPhrases } from "../phrases";
import { useTable } from "../table";

export function Phrases({ of }: { of: Phrase[] }) {
  return (
    <>
      {of.map(({ words, unsure }) => (
        <span key={words} class={unsure ? "dd-phrase dd-unsure" : "dd-phrase"}>
          {words}{" "}
        </span>
      ))}
    </>
  );
}

/** An action that is being weighed, and all that is known of what it will do. */
export function Plan({ of: forecast }: { of: Forecast }) {
  const table = useTable();
  return (
    <p class="dd-outlook dd-plan">
      <b>{headline(forecast, table)} </b>
      <Ends choice={forecast.result} />
      <Phrases of={forecastPhrases(forecast, table)} />
    </p>
  );
}

/** What a card's button would do, under the card's text. The price is on the card already. */
export function CardOutlook({ of, picked = {} }: { of: Action; picked?: Action }) {
  const table = useTable();
  const result = resultOf(choicesOf(table.prompt, of)[0], picked);
  const priced = of.kind === "buy" ? { gold: undefined, mana: undefined } : {};
  const phrases = resultPhrases({ ...result, ...priced }, table);
  return phrases.length ? (
    <p class="dd-outlook">
      <Phrases of={phrases} />
    </p>
  ) : null;
}
