import "./frame.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { here } from "../device/navigation";
import { chosenLanguage, language, languages, t } from "../device/settings";
import { Home } from "../home/Home";
import { PairingLink } from "../profile/JoinProfiles";
import { address, ROOT } from "../protocol/addresses";
import { readEventLink, readInvitation } from "../protocol/codes";
import { Refused } from "../protocol/refused";
import { RoomPage } from "../room/RoomPage";
import { awaitedEvent } from "../tournament/awaited";
import { EventPage, Usher } from "../tournament/parts";
import { Button } from "../ui/Button";
import { Link } from "../ui/Link";
import { Waiting } from "../ui/loading";
import { onDemand } from "../ui/on-demand";
import { ServerNotice } from "../ui/ServerNotice";
import { Toasts } from "../ui/Toasts";
import { UpgradeNotice } from "../ui/UpgradeNotice";
import { Settings } from "./Settings";

const ReplayPage = onDemand(async () => (await import("../replay/ReplayPage")).ReplayPage, <Waiting />);
const ReviewPage = onDemand(async () => (await import("../review/ReviewPage")).ReviewPage, <Waiting />);
const ResultsPage = onDemand(async () => (await import("../results/ResultsPage")).ResultsPage, <Waiting />);

function Screen({ url }: { url: URL }) {
  if (url.searchParams.has("results")) return <ResultsPage />;
  const review = url.searchParams.get("review");
  if (review !== null) return <ReviewPage typed={review} seat={url.searchParams.get("seat")} />;
  const replay = url.searchParams.get("replay");
  if (url.pathname === ROOT.pathname) return replay === null ? <Home /> : <ReplayPage typed={replay} />;
  const event = readEventLink(url.origin + url.pathname);
  if (event) return <EventPage code={event} />;
  const invitation = readInvitation(url.href);
  if (!invitation) return <Waiting error={new Refused("no_such_room")} />;
  return <RoomPage invitation={invitation} watching={url.searchParams.has("watch")} />;
}

export function App() {
  const [adjusting, setAdjusting] = useState(false);
  const main = useRef<HTMLElement>(null);
  const url = here.value;
  const first = useRef(url);
  useEffect(() => {
    if (url !== first.current) main.current?.focus({ preventScroll: true });
  }, [url]);
  // With two languages the button names the other one. With more, it leads to the list.
  const other = languages.length === 2 && languages.find(([tag]) => tag !== language.value);
  const switchLanguage = () => {
    if (other) chosenLanguage.value = other[0];
    else setAdjusting(true);
  };
  return (
    <>
      <header class="masthead">
        <Link class="brand" to={ROOT.href}>
          <img src={address("static/icon.svg")} alt="" width="32" height="32" />
          Fusefuda
          <span lang="ja">伏せ札</span>
        </Link>
        <Button class="quiet small" onClick={switchLanguage}>
          {other ? <span lang={other[0]}>{other[1]}</span> : t("language.name")}
        </Button>
        <Button
          class="quiet small"
          icon="settings"
          label={t("web.settings")}
          onClick={() => setAdjusting(true)}
        />
      </header>
      <main ref={main} tabIndex={-1}>
        <UpgradeNotice />
        <ServerNotice asks={!readInvitation(url.href)} />
        <Screen key={url.href} url={url} />
      </main>
      {adjusting && <Settings onClose={() => setAdjusting(false)} />}
      {awaitedEvent.value && url.pathname === ROOT.pathname && <Usher code={awaitedEvent.value} />}
      <PairingLink url={url} />
      <Toasts />
    </>
  );
}
