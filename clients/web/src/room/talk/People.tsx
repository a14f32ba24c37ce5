import { useState } from "preact/hooks";
import { t } from "../../device/settings";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Confirm";
import { Icon } from "../../ui/Icon";
import { Name } from "../../ui/Name";
import { NameField } from "../../ui/NameField";
import type { InRoom } from "../in-room";
import type { Person } from "./mutes";

/** The word that leads to the list of people, and how many are watching. */
export function PeopleTitle({ live }: InRoom) {
  const { count } = live.audience.value;
  return (
    <>
      {t("web.people")}{" "}
      {count > 0 && (
        <span class="badge" role="img" aria-label={t("web.people.watching", { count })}>
          <Icon name="eye" />
          {count}
        </span>
      )}
    </>
  );
}

/** Everyone who can talk here: the player changes her own name, mutes others, and as host removes spectators. */
export function People({ live, view: { room } }: InRoom) {
  const [removing, setRemoving] = useState<string>();
  const { count, names } = live.audience.value;
  const host = live.seat !== undefined && live.seat === room.host;
  const players = room.seats.flatMap((seat) => {
    const member = room.members[seat];
    return member && !member.bot ? [{ seat, name: member.name }] : [];
  });
  const listed = [...players.map(({ name }) => name), ...names];
  const absent = live.mutes.people.filter(({ name }) => !listed.includes(name));
  const row = (person: Person, removable = false) => {
    const { name } = person;
    const muted = live.mutes.has(person);
    return (
      <li key={name} class="row unbroken">
        <span class="grow">
          <Name>{name}</Name> {muted && <span class="badge">{t("web.people.muted")}</span>}
        </span>
        {name === live.name.given.value ? (
          <span class="muted small">{t("web.seat.you")}</span>
        ) : (
          <Button
            class="quiet small"
            icon="mute"
            label={t("web.people.mute", { name })}
            pressed={muted}
            onClick={() => live.mutes.toggle(person)}
          />
        )}
        {removable && (
          <Button
            class="quiet small"
            icon="close"
            label={t("web.people.remove", { name })}
            onClick={() => setRemoving(name)}
          />
        )}
      </li>
    );
  };
  return (
    <div class="people">
      <NameField />
      <h3>{t("web.people.players")}</h3>
      <ul>{players.map((player) => row(player))}</ul>
      <h3>{t("web.people.watching", { count })}</h3>
      <ul class="spectators">{names.map((name) => row({ name }, host))}</ul>
      {count > names.length && (
        <p class="muted small">{t("web.people.more", { count: count - names.length })}</p>
      )}
      {absent.length > 0 && <h3>{t("web.people.absent")}</h3>}
      <ul>{absent.map((person) => row(person))}</ul>
      {removing !== undefined && (
        <Confirm
          title={t("web.people.remove", { name: removing })}
          no={t("web.cancel")}
          yes={t("web.people.remove.yes")}
          onNo={() => setRemoving(undefined)}
          onYes={() => {
            live.send({ t: "remove_spectator", name: removing });
            setRemoving(undefined);
          }}
        >
          <p>{t("web.people.remove.effect", { name: removing })}</p>
        </Confirm>
      )}
    </div>
  );
}
