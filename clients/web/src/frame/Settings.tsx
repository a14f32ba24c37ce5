import { chime } from "../device/chime";
import { chosenLanguage, languages, sound, t, theme, tipsRead, wantedLanguage } from "../device/settings";
import { NoticeSwitch } from "../notices/NoticeSwitch";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Check, Segments, Select } from "../ui/fields";
import { NameField } from "../ui/NameField";
import { onDemand } from "../ui/on-demand";

const ProfileKey = onDemand(async () => (await import("../profile/ProfileKey")).ProfileKey);

const LanguageField = languages.length > 3 ? Select : Segments;
const THEMES = ["auto", "light", "dark"] as const;

export function Settings({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t("web.settings")} onClose={onClose}>
      <NameField />
      <LanguageField
        label={t("web.language")}
        options={languages}
        value={wantedLanguage.value}
        onChange={(chosen) => {
          chosenLanguage.value = chosen;
        }}
      />
      <Segments
        label={t("web.theme")}
        options={THEMES.map((each) => [each, t(`web.theme.${each}`)] as const)}
        value={theme.value}
        onChange={(chosen) => {
          theme.value = chosen;
        }}
      />
      <Check
        label={t("web.sound")}
        checked={sound.value}
        onChange={(on) => {
          sound.value = on;
          chime();
        }}
      />
      <NoticeSwitch />
      {tipsRead.value.length > 0 && (
        <Button
          icon="hint"
          onClick={() => {
            tipsRead.value = [];
          }}
        >
          {t("web.tip.again")}
        </Button>
      )}
      <ProfileKey />
    </Dialog>
  );
}
