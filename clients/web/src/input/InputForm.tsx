import "./input.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../device/settings";
import { offers } from "../protocol/choices";
import { within } from "../protocol/inputs";
import type { Texts } from "../protocol/texts";
import type { Action, ChoiceView } from "../protocol/types";
import { Button } from "../ui/Button";
import { Ends } from "../ui/Ends";
import { Select } from "../ui/fields";
import { Control } from "./controls";
import { type Draft, draftOf, valueIn } from "./drafts";

interface Props {
  choice: ChoiceView;
  texts: Texts;
  act: (action: Action) => void;
  hint?: Action | undefined;
}

/** A choice with free input: one control for each field. A hint fills them in. */
export function InputForm({ choice, texts, act, hint }: Props) {
  const [drafts, setDrafts] = useState<Record<string, Draft>>({});
  const [picked, setPicked] = useState<Action>({});
  const [tried, setTried] = useState(false);
  const hinted = offers(choice, hint) ? hint : undefined;
  useLayoutEffect(() => {
    if (!hinted) return;
    setDrafts({});
    setPicked({});
  }, [JSON.stringify(hinted)]);

  const action = { ...choice.do };
  const fields = Object.entries(choice.pick ?? {}).map(([field, values]) => {
    const limits = choice.input?.[field];
    if (!limits) {
      action[field] = [picked[field], hinted?.[field]].find((value) => values.includes(value)) ?? values[0];
      return (
        <Select
          key={field}
          label={texts.pick(field)}
          options={values.map((value) => [value, texts.value(field, value)] as const)}
          value={action[field]}
          onChange={(value) => setPicked({ ...picked, [field]: value })}
        />
      );
    }
    const draft = drafts[field] ?? draftOf(limits, hinted?.[field]);
    action[field] = valueIn(limits, draft);
    return (
      <Control
        key={field}
        {...{ field, limits, texts, draft }}
        faulted={tried && !within(limits, action[field])}
        onChange={(changed) => setDrafts((before) => ({ ...before, [field]: changed }))}
      />
    );
  });
  const submit = (event: Event) => {
    event.preventDefault();
    const fits = offers(choice, action);
    setTried(!fits);
    if (fits) act(action);
  };
  return (
    <form
      class={`choice-form input-form${hinted ? " hinted" : ""}`}
      aria-label={texts.choice(choice)}
      onSubmit={submit}
    >
      <p>{texts.choice(choice)}</p>
      {fields}
      <Button submit class="primary" data-act data-kind={action.kind} data-leads={JSON.stringify(choice.do)}>
        {t("web.confirm")}
        <Ends choice={choice} />
      </Button>
    </form>
  );
}
