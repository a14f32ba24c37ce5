import { guestName, playerName } from "../device/identity";
import { t } from "../device/settings";
import { MAX_NAME } from "../protocol/limits";
import { respectComposition } from "./fields";

export function NameField() {
  return (
    <label class="field">
      <span>{t("web.name")}</span>
      <input
        name="nickname"
        autocomplete="nickname"
        maxLength={MAX_NAME}
        placeholder={guestName()}
        value={playerName.value}
        onKeyDown={respectComposition}
        onInput={(event) => {
          playerName.value = event.currentTarget.value;
        }}
      />
    </label>
  );
}
