import { t } from "../device/settings";
import { upgrade } from "../device/upgrade";
import { Button } from "./Button";

/** `manual` is for a screen that never reloads by itself. */
export function UpgradeNotice({ manual }: { manual?: boolean }) {
  if (!upgrade.value) return null;
  return (
    <div class="upgrade row" role="status">
      <p class="grow small">{t("web.upgrade", { variant: manual ? "manual" : upgrade.value })}</p>
      <Button class="small" onClick={() => location.reload()}>
        {t("web.upgrade.reload")}
      </Button>
    </div>
  );
}
