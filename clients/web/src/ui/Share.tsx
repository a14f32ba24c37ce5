import { useRef, useState } from "preact/hooks";
import { copyField } from "../device/clipboard";
import { t } from "../device/settings";
import { Button } from "./Button";
import { onDemand } from "./on-demand";
import { toast } from "./Toasts";

export function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    if (field.current && (await copyField(field.current))) setCopied(text);
    else toast(t("web.copy.by_hand"));
  };
  return (
    <div class="row unbroken">
      <input
        ref={field}
        class="grow"
        readOnly
        aria-label={label}
        value={text}
        onFocus={() => field.current?.select()}
      />
      <Button icon={copied === text ? "check" : "copy"} onClick={copy}>
        <span aria-live="polite">{t(copied === text ? "web.copied" : "web.copy")}</span>
      </Button>
    </div>
  );
}

export const QrCode = onDemand(
  async () => (await import("./QrCode")).QrCode,
  <svg class="qr" viewBox="0 0 1 1" aria-hidden="true" />,
);
