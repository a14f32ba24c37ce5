import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { t } from "../device/settings";
import { offers } from "../protocol/choices";
import type { Texts } from "../protocol/texts";
import type { Action, ChoiceView } from "../protocol/types";
import { Button } from "./Button";
import { Ends } from "./Ends";
import { Select } from "./fields";
import { onDemand } from "./on-demand";

interface Shared {
  texts: Texts;
  act: (action: Action) => void;
  hint?: Action | undefined;
}

const MOST_BUTTONS = 6;

const InputForm = onDemand(async () => (await import("../input/InputForm")).InputForm);

/** The id of the viewer's prompt. What was typed for one question is not offered for the next. */
export const PromptId = createContext<number | undefined>(undefined);

/** Any choices as plain buttons and lists: all that a game without a board needs. */
export function Choices({ choices, ...shared }: Shared & { choices: readonly ChoiceView[] }) {
  // A patch keeps old keys first, so the view's own order would shift from one question to the next.
  const place = (choice: ChoiceView) => shared.texts.place(`choice.${choice.do.kind}`);
  const name = (choice: ChoiceView) => JSON.stringify(choice.do);
  const ordered = choices.toSorted(
    (one, other) =>
      place(one) - place(other) || name(one).localeCompare(name(other), "en", { numeric: true }),
  );
  return (
    <div class="choices">
      {ordered.map((choice) => (
        <Choice key={JSON.stringify([choice.do, choice.about?.variant])} choice={choice} {...shared} />
      ))}
    </div>
  );
}

function Choice(props: Shared & { choice: ChoiceView }) {
  const { choice, texts, act, hint } = props;
  const promptId = useContext(PromptId);
  if (choice.input) return <InputForm key={JSON.stringify([promptId, choice.input])} {...props} />;
  const button = (action: Action, words: string) => (
    <Button
      key={words}
      class={offers({ do: action }, hint) ? "hinted" : ""}
      data-act
      data-kind={action.kind}
      data-leads={JSON.stringify(action)}
      onClick={() => act(action)}
    >
      {words}
      <Ends choice={choice} />
    </Button>
  );
  const [first, second] = Object.entries(choice.pick ?? {});
  if (!first) return button(choice.do, texts.choice(choice));
  const [field, values] = first;
  if (second || values.length > MOST_BUTTONS) return <ChoiceForm {...props} />;
  return (
    <fieldset class="choice-form" aria-label={texts.choice(choice)}>
      <p>{texts.choice(choice)}</p>
      {values.map((value) => button({ ...choice.do, [field]: value }, texts.value(field, value)))}
    </fieldset>
  );
}

function ChoiceForm({ choice, texts, act, hint }: Shared & { choice: ChoiceView }) {
  const [picked, setPicked] = useState<Action>({});
  const picks = Object.entries(choice.pick ?? {});
  const hinted = offers(choice, hint) ? hint : undefined;
  const action = { ...choice.do };
  for (const [field, values] of picks) {
    action[field] = [picked[field], hinted?.[field]].find((value) => values.includes(value)) ?? values[0];
  }
  return (
    <fieldset class={hinted ? "choice-form hinted" : "choice-form"} aria-label={texts.choice(choice)}>
      <p>{texts.choice(choice)}</p>
      {picks.map(([field, values]) => (
        <Select
          key={field}
          label={texts.pick(field)}
          options={values.map((value) => [value, texts.value(field, value)] as const)}
          value={action[field]}
          leads={values
            .filter((value) => value !== action[field])
            .map((value) => ({ ...choice.do, [field]: value }))}
          onChange={(value) => setPicked({ ...picked, [field]: value })}
        />
      ))}
      <Button
        data-act
        data-kind={action.kind}
        data-leads={JSON.stringify(action)}
        onClick={() => act(action)}
      >
        {t("web.confirm")}
        <Ends choice={choice} />
      </Button>
    </fieldset>
  );
}
