"""Chips won per hand by hold'em's and draw's `steady` and `rule`, with 95% intervals.

Run `python benchmarks/poker_strength.py`. Each deal is played from every seat, with stacks reset. Players
learn within a block of deals and start each block afresh, so the interval is taken over blocks.
"""

from random import Random
from statistics import mean, stdev
from time import process_time

from cardtable.bots.chance import RandomPlayer
from cardtable.bots.registry import knowledge
from cardtable.bots.rules.player import RulePlayer
from cardtable.cards import DECK
from cardtable.engine import Game, Player, Rules, Setup
from cardtable.engine.seeds import derive, shuffled
from cardtable.games import GAMES
from cardtable.paths import shipped
from cardtable.textfiles import read_text

SEED, BLOCKS, T_95 = 2024, 10, 2.262
TABLES = [  # The game, its options, and the deals in a block.
    ("holdem", {"limit": "fixed"}, 40),
    ("holdem", {"limit": "none"}, 40),
    ("draw", {}, 100),
]
PAIRS = [(name, rival) for name in ("steady", "rule") for rival in ("random", "caller", "raiser")]


def player(game: str, name: str) -> Player:
    if name == "rule":
        return RulePlayer(read_text(shipped("players", game, "rule.scm")), "rule.scm")
    known = knowledge(game)
    return RandomPlayer() if name == "random" else known.find(known.players[name])()


def block(game: Game, rules: Rules, names: list[str], deals: range, times: list[float]) -> float:
    """The first player's mean payoff. Its thinking times are added to `times`."""
    seats, won = len(names), 0
    for hero in range(seats):
        seated = names[-hero:] + names[:-hero]
        players, rng = [player(game.name, name) for name in seated], Random(derive(SEED, deals[0], hero))
        labels = tuple(f"{name}-{seat}" for seat, name in enumerate(seated))
        for deal in deals:
            deck = shuffled(DECK, SEED, deal)
            state = game.state(Setup(rules, labels, (rules.starting_stack,) * seats, deck, deal % seats))
            while (seat := state.to_act) is not None:
                view, start = state.view(seat), process_time()
                state.apply(players[seat].decide(view, rng).action)
                if seat == hero:
                    times.append(process_time() - start)
            for seat, each in enumerate(players):
                each.learn(state.view(seat))
            won += state.payoffs()[hero]
    return won / seats / len(deals)


def measure(name: str, options: dict[str, str], names: list[str], size: int) -> None:
    game, times = GAMES[name], list[float]()
    rules = game.make_rules(options)
    means = [block(game, rules, names, range(n * size, (n + 1) * size), times) for n in range(BLOCKS)]
    result = f"{mean(means):+.2f} ± {T_95 * stdev(means) / BLOCKS**0.5:.2f}"
    print(
        name, *options.values(), "|", *names, "|", result, f"| {mean(times) * 1000:.1f} ms a move", flush=True
    )


if __name__ == "__main__":
    for name, options, size in TABLES:
        for pair in [*PAIRS, ("rule", "steady")]:
            measure(name, options, list(pair), size)
        if GAMES[name].seats[-1] > 2:
            for hero in ("steady", "rule"):
                measure(name, options, [hero, "random", "caller", "raiser", "steady", "steady"], size // 10)
