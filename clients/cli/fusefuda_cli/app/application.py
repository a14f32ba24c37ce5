"""The app: from the first menu to a room or a replay, and back."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from fusefuda_cli.app.dialogs import Dialogs, logo
from fusefuda_cli.app.looks import THEME, AsciiOnly, Colourless, wants_colour
from fusefuda_cli.app.replay_screen import ReplayScreen
from fusefuda_cli.app.room_screen import RoomScreen
from fusefuda_cli.app.tournament_screen import TournamentScreen
from fusefuda_cli.connector import Connector
from fusefuda_cli.entrance.flags import Destination, go_by_quick_match, go_on_from
from fusefuda_cli.entrance.home import Home
from fusefuda_cli.entrance.quick_match import search_again
from fusefuda_cli.replay.cursor import ReplayCursor
from fusefuda_cli.replay.recording import Recording
from fusefuda_cli.request import Request
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.tournament.following import Following
from fusefuda_protocol.api import Refused


class StyledApp(App[None]):
    """The theme and the styles, without anything that talks to a server."""

    CSS_PATH = "app.tcss"
    TITLE = "Fusefuda"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, ascii_only: bool = False) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"
        self._last_filters = [AsciiOnly(ascii_only), Colourless(not wants_colour())]

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *(each for each in self._last_filters if each.enabled)]


class FusefudaApp(StyledApp):
    def __init__(
        self, request: Request, connector: Connector, first: Destination | None, ascii_only: bool = False
    ) -> None:
        super().__init__(ascii_only)
        self.live: LiveRoom | None = None
        """The room that the player is in, or was in on quitting."""
        self.refusal: Refused | None = None
        """What ended the app, if the player did not."""
        self._request = request
        self._connector = connector
        self._first = first
        self._dialogs = Dialogs(self, connector.words, ascii_only)

    def compose(self) -> ComposeResult:
        yield logo(self._connector.words)

    def on_mount(self) -> None:
        self.run_worker(self._navigate())

    async def finish(self) -> None:
        """After the app has ended: let what it was doing wind up, such as leaving a queue."""
        self.workers.cancel_all()
        await asyncio.gather(self.workers.wait_for_complete(), return_exceptions=True)
        if self.live:
            await self.live.flush()

    async def _navigate(self) -> None:
        home = Home(self._connector, self._dialogs, self._request.invitation)
        try:
            destination = self._first
            if self._request.quick:
                destination = await go_by_quick_match(self._request, self._connector, self._dialogs)
            if destination is self._first and isinstance(destination, Recording):
                await self.push_screen_wait(ReplayScreen(ReplayCursor(destination), self._dialogs))
            else:
                while destination := destination or await home.visit():
                    if isinstance(destination, Following):
                        destination = await self.push_screen_wait(
                            TournamentScreen(destination, self._dialogs)
                        )
                    else:
                        await self._show(destination)
                        destination = await self._after(destination)
        except Refused as refusal:
            self.refusal = refusal
        self.exit()

    async def _after(self, destination: Destination) -> Destination | None:
        if isinstance(destination, LiveRoom) and (destination.called_off or destination.onward):
            try:
                if destination.onward:
                    return await go_on_from(self._connector, self._dialogs, destination)
                return await search_again(self._connector, self._dialogs, destination, self._request.level)
            except Refused as refusal:
                await self._dialogs.refuse(refusal)
        return None

    async def _show(self, destination: LiveRoom | Recording) -> None:
        if not isinstance(destination, LiveRoom):
            try:
                await self.push_screen_wait(ReplayScreen(ReplayCursor(destination), self._dialogs))
            except Refused as refusal:
                await self._dialogs.refuse(refusal)
            return
        self.live = destination
        lost = await self.push_screen_wait(RoomScreen(destination, self._dialogs))
        await destination.flush()
        await destination.close()
        self.live = None
        if destination.unconfirmed and not lost:
            await self._dialogs.show(destination.words("home.refused"), [destination.words("offline.left")])
        if lost and destination is self._first:
            raise lost
        if lost:
            await self._dialogs.refuse(lost)
