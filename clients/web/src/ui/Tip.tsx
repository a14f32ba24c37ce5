import { t, tipsRead } from "../device/settings";
import { Button } from "./Button";
import { Icon } from "./Icon";

/** Advice for a first match. Once dismissed, the tip with this `id` stays away. */
export function Tip({ id, children }: { id: string; children: string }) {
  if (tipsRead.value.includes(id)) return null;
  const dismiss = () => {
    tipsRead.value = [...tipsRead.value, id];
  };
  return (
    <div class="tip" role="note">
      <Icon name="hint" />
      <p class="grow">{children}</p>
      <Button class="quiet small" icon="close" label={t("web.tip.dismiss")} onClick={dismiss} />
    </div>
  );
}
