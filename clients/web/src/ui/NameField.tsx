import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { guestName, nameAtTable, nameInRoom, playerName } from "../device/identity";
import { t } from "../device/settings";
import { MAX_NAME } from "../protocol/limits";
import { respectComposition } from "./fields";

/** In a room it shows the name there, and changes it once the player has finished typing. */
export function NameField() {
  const room = nameInRoom.value;
  const [typing, setTyping] = useState(false);
  const edited = useRef(false);
  const finish = () => {
    if (edited.current) nameInRoom.peek()?.change(nameAtTable());
    edited.current = false;
    setTyping(false);
  };
  // Escape closes a dialog without telling its field.
  useLayoutEffect(() => finish, []);
  const wish = !typing && room?.taken.value;
  return (
    <div>
      <label class="field">
        <span>{t("web.name")}</span>
        <input
          name="nickname"
          autocomplete="nickname"
          maxLength={MAX_NAME}
          placeholder={guestName()}
          value={room && !typing ? (room.unconfirmed.value ?? room.given.value) : playerName.value}
          onKeyDown={respectComposition}
          onInput={(event) => {
            edited.current = true;
            setTyping(true);
            playerName.value = event.currentTarget.value;
          }}
          onChange={finish}
          onBlur={finish}
        />
      </label>
      {wish && <p class="name-taken muted small">{t("web.name.taken", { wish, name: room?.given.value })}</p>}
    </div>
  );
}
