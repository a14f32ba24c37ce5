import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../device/settings";
import { api } from "../protocol/api";

const ASK_EVERY_MS = 10_000;

/** The operator's notice. In a room the socket keeps it up to date. */
export const serverNotice = signal("");

/** `asks` is for a screen without a room's socket. */
export function ServerNotice({ asks }: { asks?: boolean }) {
  useEffect(() => {
    if (!asks) return;
    const ask = async () => {
      if (!document.hidden) serverNotice.value = await api.banner().catch(() => serverNotice.value);
    };
    void ask();
    const timer = setInterval(ask, ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [asks]);
  if (!serverNotice.value) return null;
  return (
    <div class="upgrade" role="status">
      <p class="small">{t("server_notice", { text: serverNotice.value })}</p>
    </div>
  );
}
