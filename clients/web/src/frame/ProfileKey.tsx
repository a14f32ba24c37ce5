import { useState } from "preact/hooks";
import { formerProfileKey, profileKey } from "../device/identity";
import { t } from "../device/settings";
import { api } from "../protocol/api";
import { isToken } from "../protocol/codes";
import { Button } from "../ui/Button";
import { respectComposition } from "../ui/fields";
import { useLoaded } from "../ui/loading";
import { Copyable } from "../ui/Share";

function adopt(key: string): void {
  if (key === profileKey.value) return;
  formerProfileKey.value = profileKey.value;
  profileKey.value = key;
}

/** Shows the anonymous profile's key, and takes one brought from another device. */
export function ProfileKey() {
  const [typed, setTyped] = useState("");
  const [wrong, setWrong] = useState(false);
  const { value: profile } = useLoaded(profileKey.value, () => api.profile(profileKey.value));
  const submit = (event: Event) => {
    event.preventDefault();
    const key = typed.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "");
    setWrong(!isToken(key));
    if (!isToken(key)) return;
    adopt(key);
    setTyped("");
  };
  return (
    <details class="fold">
      <summary>
        {t("web.profile")}{" "}
        <span class="badge gold" role="status">
          {t("web.profile.count", { count: profile ? Object.values(profile.unlocks).flat().length : "…" })}
        </span>
      </summary>
      <form class="stack" onSubmit={submit}>
        <p class="muted small">{t("web.profile.about")}</p>
        <Copyable label={t("web.profile.key")} text={profileKey.value} />
        <div class="row unbroken">
          <input
            class="grow"
            aria-label={t("web.profile.other")}
            placeholder={t("web.profile.other")}
            autocomplete="off"
            autocapitalize="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={respectComposition}
          />
          <Button submit>{t("web.profile.use")}</Button>
        </div>
        {wrong && (
          <p class="problem" role="alert">
            {t("web.profile.wrong")}
          </p>
        )}
        {formerProfileKey.value && (
          <Button class="quiet small" icon="undo" onClick={() => adopt(formerProfileKey.value)}>
            {t("web.profile.former")}
          </Button>
        )}
      </form>
    </details>
  );
}
