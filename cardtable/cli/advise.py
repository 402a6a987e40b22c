"""`cardtable advise`: what a player would do in recorded positions."""

import json
from contextlib import ExitStack
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardtable.cli.common import SeedOption, warn
from cardtable.engine.seeds import decision_seed
from cardtable.errors import CardtableError, located
from cardtable.textfiles import one_line

if TYPE_CHECKING:
    from cardtable.bots import Bot
    from cardtable.records import Replay


def advise(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file of unfinished hands.")],
    player: Annotated[str, typer.Option("--player", metavar="PLAYER", help="A name or a file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each hand.")] = False,
    seed: SeedOption = None,
) -> None:
    """Say what a player does at the end of each record, and why."""
    from cardtable.bots import games_of
    from cardtable.records import read_hands

    games_of(player)
    failed = False
    with ExitStack() as stack:
        adviser = _Adviser(player, seed or 0, stack)
        for played in read_hands(file, quiet=True):
            try:
                advice = adviser.advise(played)
            except CardtableError as error:
                advice = {"error": str(error)}
            if as_json:
                print(json.dumps(advice))
            elif "action" in advice:
                _print_advice(advice, played.place)
            if trouble := advice.get("error") or advice.get("fault"):
                warn(trouble)
            failed |= "error" in advice
    if failed:
        raise typer.Exit(1)


class _Adviser:
    """One player, seated once for each game that the file holds."""

    def __init__(self, spec: str, seed: int, stack: ExitStack) -> None:
        self._spec, self._seed, self._stack = spec, seed, stack
        self._bots: dict[str, Bot] = {}
        self._errors: dict[str, str] = {}

    def advise(self, played: "Replay") -> dict[str, Any]:
        hand = played.hand
        if played.error or hand is None:
            raise CardtableError(played.error)
        with located(played.place):
            if (seat := hand.state.to_act) is None:
                raise CardtableError("the hand is over, so nobody has a move to make")
            bot = self._bot(hand.game.name)
        seed = decision_seed(self._seed, hand.number, seat, len(hand.moves))
        decision, fault, *_ = bot.decide(hand.state.view(seat), seed, hand.chairs)
        ranked = sorted(decision.options.items(), key=lambda option: -option[1])
        options = [{"action": action, "value": float(value)} for action, value in ranked if isfinite(value)]
        advice = {"action": decision.action, "reason": decision.reason, "options": options}
        return advice | {"fault": fault} if fault else advice

    def _bot(self, game: str) -> "Bot":
        from cardtable.bots import Bot
        from cardtable.settings import SettingsStore

        if game not in self._bots:
            limit = SettingsStore(warn).settings.time_limit
            self._bots[game] = self._stack.enter_context(
                Bot(self._spec, game, time_limit=limit, isolated=False)
            )
            self._errors[game] = self._bots[game].load()
        if self._errors[game]:
            raise CardtableError(self._errors[game])
        return self._bots[game]


def _print_advice(advice: dict[str, Any], place: str) -> None:
    print(one_line(f"{place}: {advice['action']}"))
    if advice["reason"]:
        print(f"  {one_line(advice['reason'])}")
    for option in advice["options"]:
        print(f"  {option['value']:+9.2f}  {one_line(option['action'])}")
