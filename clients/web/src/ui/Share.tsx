import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { copyField } from "../device/clipboard";
import { t } from "../device/settings";
import { Button } from "./Button";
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

/** Always dark on white, which every camera reads. */
export function QrCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { border: 4, ecc: "M" });
    return {
      size,
      path: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
    };
  }, [text]);
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={t("web.qr")}
      shape-rendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#11172a" />
    </svg>
  );
}
