import { useState } from "preact/hooks";
import { formerProfileKeys, profileKey } from "../device/identity";
import { t } from "../device/settings";
import { isToken, readPairingCode } from "../protocol/codes";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { respectComposition } from "../ui/fields";
import { complain, explain, useLoaded } from "../ui/loading";
import { Copyable } from "../ui/Share";
import { toast } from "../ui/Toasts";
import { Holdings, JoinProfiles } from "./JoinProfiles";
import { joins, keepProfile, type OtherProfile, replaceKey } from "./keys";
import { PairDevice } from "./PairDevice";
import { SaveKey } from "./SaveKey";

function readOther(typed: string): OtherProfile | undefined {
  const code = readPairingCode(typed);
  const key = typed.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "");
  return code ? { code } : isToken(key) ? { other: key } : undefined;
}

/** Takes a pairing code or a key from elsewhere, or one that an earlier version of this page put aside. */
function BringProfile() {
  const [typed, setTyped] = useState("");
  const [wrong, setWrong] = useState(false);
  const [other, setOther] = useState<OtherProfile>();
  const submit = (event: Event) => {
    event.preventDefault();
    const read = readOther(typed);
    setWrong(!read);
    setOther(read);
  };
  const answered = (joined: boolean) => {
    setOther(undefined);
    if (joined) setTyped("");
  };
  return (
    <>
      <h3>{t("web.profile.other")}</h3>
      <form class="row unbroken" onSubmit={submit}>
        <input
          class="grow"
          aria-label={t("web.profile.other")}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={respectComposition}
        />
        <Button submit>{t("web.profile.use")}</Button>
      </form>
      {wrong && (
        <p class="problem" role="alert">
          {t("web.profile.wrong")}
        </p>
      )}
      {formerProfileKeys.value.map((key) => (
        <div key={key} class="row unbroken former-key">
          <p class="grow small">{t("web.profile.former", { tail: key.slice(-6) })}</p>
          <Button class="small" onClick={() => setOther({ other: key })}>
            {t("web.profile.use")}
          </Button>
        </div>
      ))}
      {other && <JoinProfiles other={other} onClose={answered} />}
    </>
  );
}

function ReplaceKey() {
  const [asking, setAsking] = useState(false);
  const replace = () => {
    setAsking(false);
    replaceKey().then(() => toast(t("web.profile.replaced")), complain);
  };
  return (
    <>
      <Button class="small danger" icon="lock" onClick={() => setAsking(true)}>
        {t("web.profile.replace")}
      </Button>
      {asking && (
        <Confirm
          title={t("web.profile.replace")}
          no={t("web.profile.replace.no")}
          yes={t("web.profile.replace.yes")}
          onNo={() => setAsking(false)}
          onYes={replace}
        >
          <p>{t("web.profile.replace.effect")}</p>
        </Confirm>
      )}
    </>
  );
}

function OwnKey() {
  const { value: profile, error } = useLoaded(`${profileKey.value} ${joins.value}`, keepProfile);
  return (
    <div class="stack">
      <p class="small">{t("web.profile.about")}</p>
      {profile && <Holdings profile={profile} />}
      {Boolean(error) && <p class="problem">{explain(error)}</p>}
      {Boolean(profile ?? error) && <Copyable label={t("web.profile.key")} text={profileKey.value} />}
      <p class="muted small">{t("web.profile.save.why")}</p>
      <div class="row">
        <SaveKey />
        <PairDevice />
      </div>
      <BringProfile />
      <ReplaceKey />
    </div>
  );
}

/** The server stores a profile for whoever looks at her key, so nothing is asked until the fold is opened. */
export function ProfileKey() {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("web.profile")}</summary>
      {open && <OwnKey />}
    </details>
  );
}
