import { profileKey } from "../device/identity";
import { t } from "../device/settings";
import { Button } from "../ui/Button";
import { complain } from "../ui/loading";
import { savedKey, saveKey } from "./keys";

export function SaveKey() {
  return (
    <Button class="small" icon="download" onClick={() => saveKey().catch(complain)}>
      {t("web.profile.save")}
    </Button>
  );
}

/** For a player with a slow match, which may outlast what her browser remembers. Made once for each key. */
export function OfferToSave() {
  if (savedKey.value === profileKey.value) return null;
  const decline = () => {
    savedKey.value = profileKey.value;
  };
  return (
    <div class="notice key-notice" role="note">
      <p class="small">{t("web.profile.save.why")}</p>
      <SaveKey />
      <Button class="quiet small" onClick={decline}>
        {t("web.profile.save.no")}
      </Button>
    </div>
  );
}
