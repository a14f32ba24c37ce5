import { useRef, useState } from "preact/hooks";
import { profileKey } from "../device/identity";
import { go } from "../device/navigation";
import { language, translated } from "../device/settings";
import { tableSizes } from "../home/new-room";
import { ownProfile } from "../profile/keys";
import { eventAddress } from "../protocol/addresses";
import { api, call } from "../protocol/api";
import { MAX_TOURNAMENT_NAME } from "../protocol/limits";
import { Texts } from "../protocol/texts";
import type { GameFacts, NewTournament } from "../protocol/types";
import { OptionFields } from "../room/lobby/OptionFields";
import { TimeFields } from "../room/lobby/TimeFields";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Check, respectComposition, Segments, Select } from "../ui/fields";
import { explain, useLoaded } from "../ui/loading";
import { say } from "./words";

const SYSTEMS = ["swiss", "round_robin"] as const;
const ROUNDS = Array.from({ length: 12 }, (_, index) => index + 1);
const WAITS_IN_MINUTES = [2, 5, 10, 15, 30];

type Plan = Pick<NewTournament, "clock" | "pace" | "rated"> & { system: (typeof SYSTEMS)[number] };

/** A table seats two, and the pairing gives the sides. */
const openOptions = (game: GameFacts) =>
  Object.entries((game.options.properties ?? {}) as Record<string, { set_by_side?: unknown }>)
    .filter(([field, schema]) => field !== "players" && !schema.set_by_side)
    .map(([field]) => field);

export function NewEvent({ games, onClose }: { games: GameFacts[]; onClose: () => void }) {
  const playable = games.filter((each) => tableSizes(each).company > 0);
  const [game, setGame] = useState(playable[0]);
  const [name, setName] = useState("");
  const [plan, setPlan] = useState<Plan>({ system: "swiss" });
  const [rounds, setRounds] = useState(4);
  const [wait, setWait] = useState(5);
  const [chosen, setChosen] = useState<Record<string, unknown>>({});
  const [problem, setProblem] = useState<unknown>();
  const making = useRef(false);
  const hash = game?.packs[0]?.hash;
  const { value: file } = useLoaded(hash, async () => (hash ? api.pack(hash) : undefined));
  if (!game) return null;
  const texts = new Texts(language.value, file?.texts);
  const options = { ...(plan.pace ? game.slow_options : {}), ...chosen };
  const make = async () => {
    await ownProfile();
    const request: NewTournament = {
      ...plan,
      key: profileKey.peek(),
      name: name.trim() || say("name.default"),
      game: game.id,
      options,
      rounds: plan.system === "swiss" ? rounds : null,
      no_show_after: plan.pace ? null : 60 * wait,
    };
    go(eventAddress((await call<{ code: string }>("events", request)).code));
  };
  const makeOnce = async () => {
    if (making.current) return;
    making.current = true;
    await make().catch(setProblem);
    making.current = false;
  };
  return (
    <Dialog title={say("make")} onClose={onClose}>
      <label class="field">
        <span>{say("name")}</span>
        <input
          maxLength={MAX_TOURNAMENT_NAME}
          placeholder={say("name.default")}
          value={name}
          data-start-here
          onKeyDown={respectComposition}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <Select
        label={say("game")}
        options={playable.map((each) => [each, translated(each.name) ?? each.id] as const)}
        value={game}
        onChange={(other) => {
          setGame(other);
          setChosen({});
        }}
      />
      <Segments
        label={say("system")}
        options={SYSTEMS.map((each) => [each, say(`system.${each}`)] as const)}
        value={plan.system}
        help={say(`help.${plan.system}`)}
        onChange={(system) => setPlan({ ...plan, system })}
      />
      <div class="fields">
        {plan.system === "swiss" && (
          <Select
            label={say("rounds")}
            options={ROUNDS.map((count) => [count, String(count)] as const)}
            value={rounds}
            onChange={setRounds}
          />
        )}
        <TimeFields {...plan} onChange={(timing) => setPlan({ ...plan, ...timing })} />
        {!plan.pace && (
          <Select
            label={say("wait")}
            options={WAITS_IN_MINUTES.map((count) => [count, say("minutes", { count })] as const)}
            value={wait}
            onChange={setWait}
          />
        )}
      </div>
      <Check
        label={say("rated")}
        checked={plan.rated === true}
        onChange={(rated) => setPlan({ ...plan, rated })}
      />
      {file && (
        <OptionFields
          game={game}
          texts={texts}
          alone={false}
          only={openOptions(game)}
          values={options}
          onChange={(field, value) => setChosen({ ...chosen, [field]: value ?? undefined })}
        />
      )}
      <div class="pinned stack">
        {Boolean(problem) && (
          <p class="problem" role="alert">
            {explain(problem, texts)}
          </p>
        )}
        <Button class="primary" icon="friends" onClick={makeOnce}>
          {say("create")}
        </Button>
      </div>
    </Dialog>
  );
}
