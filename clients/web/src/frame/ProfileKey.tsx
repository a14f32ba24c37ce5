import { useState } from "preact/hooks";
import { adoptProfileKey, formerProfileKeys, profileKey } from "../device/identity";
import { type HeldSeat, heldSeats } from "../device/seats";
import { t } from "../device/settings";
import { api } from "../protocol/api";
import { isToken } from "../protocol/codes";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { respectComposition } from "../ui/fields";
import { useLoaded } from "../ui/loading";
import { Copyable } from "../ui/Share";

const tailOf = (key: string) => key.slice(-6);

/** How much is unlocked under a key; undefined until the server has said. */
function useUnlockCount(key: string): number | undefined {
  const { value: profile } = useLoaded(key, () => api.profile(key));
  return profile && Object.values(profile.unlocks).flat().length;
}

function Earned({ count }: { count: number | undefined }) {
  return <span class="badge gold">{t("web.profile.count", { count: count ?? "…" })}</span>;
}

/** A seat that an earlier version kept does not name its key, which is then the one in use. */
const keyOf = (seat: HeldSeat) =>
  seat.profile ?? (seat.entropy && !seat.carried ? profileKey.value : undefined);

/** The matches under way whose unlocks will not go to `wanted`. */
function BoundMatches({ wanted }: { wanted: string }) {
  return heldSeats.value.map((seat) => {
    const key = keyOf(seat);
    if (!key || key === wanted || seat.over || seat.gone || seat.waiting) return null;
    return (
      <p key={seat.code} class="notice small">
        {t("web.profile.bound", { code: seat.code, tail: tailOf(key) })}
      </p>
    );
  });
}

function ChangeKey({ wanted, onClose }: { wanted: string; onClose: (changed: boolean) => void }) {
  const count = useUnlockCount(wanted);
  const change = () => {
    heldSeats.value = heldSeats.value.map((seat) => ({ ...seat, profile: keyOf(seat) }));
    adoptProfileKey(wanted);
    onClose(true);
  };
  return (
    <Confirm
      title={t("web.profile.ask")}
      no={t("web.profile.ask.no")}
      yes={t("web.profile.ask.yes")}
      onNo={() => onClose(false)}
      onYes={change}
    >
      <p>
        {t("web.profile.ask.new")} <Earned count={count} />
      </p>
      {count === 0 && <p class="problem">{t("web.profile.ask.empty")}</p>}
      <BoundMatches wanted={wanted} />
      <p class="muted small">{t("web.profile.ask.kept")}</p>
    </Confirm>
  );
}

function FormerKey({ former, onChoose }: { former: string; onChoose: (key: string) => void }) {
  return (
    <li class="row unbroken">
      <p class="grow small">
        {t("web.profile.tail", { tail: tailOf(former) })} <Earned count={useUnlockCount(former)} />
      </p>
      <Button class="small" icon="undo" onClick={() => onChoose(former)}>
        {t("web.profile.back")}
      </Button>
    </li>
  );
}

/** Shows the anonymous profile's key, and takes one brought from another device. */
export function ProfileKey() {
  const [typed, setTyped] = useState("");
  const [wrong, setWrong] = useState(false);
  const [wanted, setWanted] = useState<string>();
  const count = useUnlockCount(profileKey.value);
  const submit = (event: Event) => {
    event.preventDefault();
    const key = typed.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "");
    setWrong(!isToken(key));
    if (key === profileKey.value) setTyped("");
    else if (isToken(key)) setWanted(key);
  };
  const answered = (changed: boolean) => {
    setWanted(undefined);
    if (changed) setTyped("");
  };
  return (
    <details class="fold">
      <summary>
        {t("web.profile")} <Earned count={count} />
      </summary>
      <form class="stack" onSubmit={submit}>
        <p class="muted small">{t("web.profile.about")}</p>
        <Copyable label={t("web.profile.key")} text={profileKey.value} />
        <BoundMatches wanted={profileKey.value} />
        <div class="row unbroken">
          <input
            class="grow"
            aria-label={t("web.profile.other")}
            placeholder={t("web.profile.other")}
            autocomplete="off"
            autocapitalize="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={respectComposition}
          />
          <Button submit>{t("web.profile.use")}</Button>
        </div>
        {wrong && (
          <p class="problem" role="alert">
            {t("web.profile.wrong")}
          </p>
        )}
        {formerProfileKeys.value.length > 0 && (
          <>
            <h3>{t("web.profile.former")}</h3>
            <ul class="stack former-keys">
              {formerProfileKeys.value.map((key) => (
                <FormerKey key={key} former={key} onChoose={setWanted} />
              ))}
            </ul>
          </>
        )}
      </form>
      {wanted && <ChangeKey wanted={wanted} onClose={answered} />}
    </details>
  );
}
