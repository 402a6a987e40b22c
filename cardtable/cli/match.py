"""`cardtable match`: many hands, and who is better."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from cardtable.cli.common import GameArgument, RuleOption, SeedOption, game_rules, warn


def match(
    game: GameArgument,
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...", help="Names, files or addresses.")],
    hands: Annotated[int, typer.Option("-n", "--hands", metavar="HANDS")] = 1000,
    duplicate: Annotated[bool, typer.Option("--duplicate")] = False,
    jobs: Annotated[int | None, typer.Option("--jobs", "-j")] = None,
    block: Annotated[int | None, typer.Option()] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE")] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    rule: RuleOption = None,
    seed: SeedOption = None,
) -> None:
    """Play many hands, and say who is better."""
    from cardtable.arena import HandFile, Match, Run, Venue, interval_text
    from cardtable.engine.seeds import new_seed

    _, rules = game_rules(game, rule)
    seed = new_seed() if seed is None else seed
    asked = Match(game, tuple(players), hands, duplicate, rules=rules.model_dump(), seed=seed, block=block)
    with ExitStack() as stack:
        keep = stack.enter_context(HandFile(save)) if save else None
        result = Run(asked, Venue(jobs, inline=True), keep).finish()
    if as_json:
        print(json.dumps(result.data()))
        return
    for score in result.players:
        print(score.name, interval_text(score.mean, score.ci95), f"{score.thinking * 1000:.2f} ms")
        if score.faults:
            warn(f"{score.name} had {score.faults} faults; the last: {score.last_fault}")
    print(*result.verdicts, sep="\n")
