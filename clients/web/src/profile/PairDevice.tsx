import { useState } from "preact/hooks";
import { profileKey } from "../device/identity";
import { t } from "../device/settings";
import { isLocalOnly, pairingAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import type { Pairing } from "../protocol/types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { useLasting } from "../ui/lasting";
import { explain, useLoaded } from "../ui/loading";
import { Copyable, QrCode } from "../ui/Share";
import { joins, keepProfile } from "./keys";

function Offer({ code, expires_in: seconds }: Pairing) {
  if (useLasting(true, seconds * 1000)) return <p role="alert">{t("web.pair.expired")}</p>;
  return (
    <>
      <p>{t("web.pair.about")}</p>
      <QrCode text={pairingAddress(code)} />
      <p class="pairing-code">{`${code.slice(0, 5)}-${code.slice(5)}`}</p>
      <Copyable label={t("web.pair.link")} text={pairingAddress(code)} />
      {isLocalOnly && <p class="muted small">{t("web.pair.local")}</p>}
      <p class="notice small">{t("web.pair.warning", { minutes: Math.round(seconds / 60) })}</p>
    </>
  );
}

function Offers({ onClose }: { onClose: () => void }) {
  const [round, setRound] = useState(0);
  const { value: pairing, error } = useLoaded(round, async () => {
    await keepProfile();
    return api.pair(profileKey.peek());
  });
  return (
    <Dialog title={t("web.pair")} onClose={onClose}>
      {pairing ? <Offer {...pairing} /> : <p role="status">{error ? explain(error) : t("web.loading")}</p>}
      <Button icon="rematch" onClick={() => setRound(round + 1)}>
        {t("web.pair.again")}
      </Button>
    </Dialog>
  );
}

/** A button that shows a code by which another device joins this one's profile. */
export function PairDevice() {
  const [open, setOpen] = useState(false);
  const close = () => {
    setOpen(false);
    // The other device may have brought games of its own.
    joins.value += 1;
  };
  return (
    <>
      <Button class="small" icon="device" onClick={() => setOpen(true)}>
        {t("web.pair")}
      </Button>
      {open && <Offers onClose={close} />}
    </>
  );
}
