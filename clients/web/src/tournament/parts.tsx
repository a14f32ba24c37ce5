/** What the rest of the page draws of events. Each part is fetched when it is first needed. */
import { Waiting } from "../ui/loading";
import { onDemand } from "../ui/on-demand";

export const EventPage = onDemand(async () => (await import("./EventPage")).EventPage, <Waiting />);
export const YourEvents = onDemand(async () => (await import("./YourEvents")).YourEvents);
export const EventTable = onDemand(async () => (await import("./EventTable")).EventTable);
export const Usher = onDemand(async () => (await import("./EventTable")).Usher);
