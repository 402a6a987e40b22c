"""`cardtable review`: each decision beside an adviser's."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardtable.cli.common import SeedOption, warn
from cardtable.engine import Hand
from cardtable.errors import CardtableError, located
from cardtable.textfiles import one_line

if TYPE_CHECKING:
    from cardtable.review import Verdict


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file of hands.")],
    player: Annotated[str, typer.Option("--player", metavar="PLAYER", help="The adviser.")] = "bayes",
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each decision.")] = False,
    seed: SeedOption = None,
) -> None:
    """Set each decision beside an adviser's, and say what it cost."""
    from cardtable.bots import games_of
    from cardtable.records import read_hands
    from cardtable.review import Adviser
    from cardtable.settings import SettingsStore

    games_of(player)
    failed, show = False, _print_json if as_json else _print_text
    with Adviser(player, SettingsStore(warn).settings.time_limit, isolated=False, seed=seed or 0) as adviser:
        for number, played in enumerate(read_hands(file, quiet=True), 1):
            problem = played.error
            if hand := played.hand:
                if not as_json:
                    print(one_line(f"{played.place}: {hand.game.title}"))
                try:
                    with located(played.place):
                        for verdict in adviser.review(hand):
                            show(number, hand, verdict)
                except CardtableError as error:
                    problem = str(error)
            if problem or played.mismatch:
                warn(problem or played.mismatch)
            failed |= bool(problem)
    if failed:
        raise typer.Exit(1)


def _print_json(number: int, hand: Hand, verdict: "Verdict") -> None:
    best = verdict.advice.action if verdict.advice else None
    line = {
        "hand": number,
        "step": verdict.step,
        "seat": verdict.seat,
        "action": verdict.action,
        "best": best,
    }
    more = {
        "cost": verdict.cost,
        "grade": verdict.grade,
        "exact": verdict.exact,
        "sentence": verdict.sentence,
    }
    print(json.dumps(line | more))


def _print_text(number: int, hand: Hand, verdict: "Verdict") -> None:
    width = min(24, max(map(len, hand.setup.names)))
    name, action = hand.setup.names[verdict.seat], verdict.words.move(verdict.action)
    said = verdict.sentence if verdict.cost != 0 or not verdict.grade else ""
    print(
        one_line(
            f"{verdict.step:>4}  {name:<{width}}  {action:<16}  {verdict.grade or '':<10}  {said}"
        ).rstrip()
    )
