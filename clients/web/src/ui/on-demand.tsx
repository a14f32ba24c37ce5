import { signal } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { t } from "../device/settings";
import { Button } from "./Button";

/**
 * A component whose script is fetched when it is first drawn:
 * `onDemand(async () => (await import("./Big")).Big)`. `meanwhile` stands in for it until then.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile: VNode | null = null,
): ComponentType<Props> {
  const state = signal<{ Loaded?: ComponentType<Props>; failed?: boolean }>({});
  let asked = false;
  const fetchScript = async () => {
    asked = true;
    state.value = await load().then(
      (Loaded) => ({ Loaded }),
      () => ({ failed: true }),
    );
  };
  return (props) => {
    if (!asked) void fetchScript();
    const { Loaded, failed } = state.value;
    return Loaded ? <Loaded {...props} /> : failed ? <NotLoaded /> : meanwhile;
  };
}

/** A browser remembers a failed import, and an upgraded server has other files. Only a reload mends both. */
function NotLoaded() {
  return (
    <div class="notice row" role="alert">
      <span class="grow">{t("web.not_loaded")}</span>
      <Button class="small" onClick={() => location.reload()}>
        {t("web.upgrade.reload")}
      </Button>
    </div>
  );
}
