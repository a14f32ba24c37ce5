import { useLayoutEffect, useState } from "preact/hooks";
import { commonTexts, t } from "../device/settings";
import { ROOT } from "../protocol/addresses";
import { readPairingCode } from "../protocol/codes";
import type { Profile } from "../protocol/types";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { complain, explain, useLoaded } from "../ui/loading";
import { toast } from "../ui/Toasts";
import { join, type OtherProfile, previewJoin } from "./keys";

/** How much a profile holds, and the names that it plays under, by which its owner knows it. */
export function Holdings({ profile: { matches = [], unlocks } }: { profile: Profile }) {
  const names = [...new Set(matches.flatMap(({ names, seat }) => names[seat] ?? []))].slice(0, 3);
  const counts = { games: matches.length, unlocks: Object.values(unlocks).flat().length };
  const parts = [t("web.profile.holds", counts), commonTexts.value.list(names)];
  return <p class="holdings">{parts.filter(Boolean).join(" · ")}</p>;
}

interface Props {
  other: OtherProfile;
  onClose: (joined: boolean) => void;
}

/** Asks even if this device has nothing yet: whoever sent the link would get its later games too. */
export function JoinProfiles({ other, onClose }: Props) {
  const { value: preview, error } = useLoaded(other, () => previewJoin(other));
  const [joining, setJoining] = useState(false);
  const close = () => onClose(false);
  const confirm = async () => {
    if (joining) return;
    setJoining(true);
    try {
      await join(other);
      onClose(true);
      toast(t("web.profile.joined"));
    } catch (failure) {
      complain(failure);
      setJoining(false);
    }
  };
  if (!preview || preview.same)
    return (
      <Dialog title={t("web.pair")} onClose={close}>
        <p class={error ? "problem" : undefined} role="alert">
          {error ? explain(error) : t(preview ? "web.profile.same" : "web.loading")}
        </p>
        <Button onClick={close}>{t("web.sure.no")}</Button>
      </Dialog>
    );
  return (
    <Confirm
      title={t("web.profile.join")}
      no={t("web.cancel")}
      yes={t("web.profile.join.yes")}
      onNo={close}
      onYes={confirm}
    >
      <div>
        <h3>{t("web.profile.join.own")}</h3>
        <Holdings profile={preview.own} />
      </div>
      <div>
        <h3>{t("web.profile.join.other")}</h3>
        <Holdings profile={preview.other} />
      </div>
      <p>{t("web.profile.join.effect")}</p>
      <p class="notice">{t("web.profile.join.warning")}</p>
    </Confirm>
  );
}

/** Follows `#pair=CODE`, and takes the code out of the address bar and the history. */
export function PairingLink({ url }: { url: URL }) {
  const [other, setOther] = useState<OtherProfile>();
  useLayoutEffect(() => {
    if (!url.hash.startsWith("#pair=")) return;
    history.replaceState(null, "", ROOT.href);
    const code = readPairingCode(url.hash);
    if (code) setOther({ code });
    else toast(t("error.bad_pairing_code"));
  }, [url]);
  return other ? <JoinProfiles other={other} onClose={() => setOther(undefined)} /> : null;
}
