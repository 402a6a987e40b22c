"""The pages after Play. Each is imported when it is first opened, so that the window starts fast."""

from collections.abc import Callable

from cardtable.ui.play.session import House
from cardtable.ui.widgets import Page


def _replay(house: House) -> Page:
    from cardtable.ui.replay.page import ReplayPage

    return ReplayPage(house)


def _players(house: House) -> Page:
    from cardtable.ui.players.page import PlayersPage

    return PlayersPage(house)


def _arena(house: House) -> Page:
    from cardtable.ui.arena.page import ArenaPage

    return ArenaPage(house)


def _settings(house: House) -> Page:
    from cardtable.ui.settings_page import SettingsPage

    return SettingsPage(house.prefs)


PAGES: dict[str, Callable[[House], Page]] = {
    "Replay": _replay,
    "Players": _players,
    "Arena": _arena,
    "Settings": _settings,
}
