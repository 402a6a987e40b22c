"""A finished search as a decision: its values, its margin, the top of its tree, and a reason."""

from collections.abc import Iterable, Sequence
from math import isfinite

from cardtable.bots.mcts.nodes import Arm, Twig
from cardtable.bots.mcts.search import Search
from cardtable.engine import Branch, Decision
from cardtable.games import find_game
from cardtable.textfiles import counted

_Z95 = 1.96
_ENOUGH, _FEWEST, _LEAST_MARGIN = 30, 10, 0.005
_WIDTHS = (4, 2)
"""The most replies that are shown at each level below the root."""
_OPENED = 4
"""How many of the root's moves show their replies."""


def report(search: Search, note: str = "") -> Decision:
    hints, values, best = search.hints, search.values(), search.best()
    rival = next((arm for arm in values if arm is not best), None)
    # A few playouts may agree by chance, and however many agree, a sample is not exact.
    enough = rival and min(best.visits, rival.visits) >= _FEWEST
    margin = max(_Z95 * best.error(rival), _LEAST_MARGIN) if rival and enough else None
    known = margin if margin is not None and isfinite(margin) else None
    names = hints.view.names
    tree = tuple(
        Branch(
            str(arm.action),
            arm.visits,
            round(value, 3),
            names[hints.view.seat],
            _replies([arm.twig], names, _WIDTHS if place < _OPENED else ()),
        )
        for place, (arm, value) in enumerate(values.items())
    )
    outlook = _outlook(next(branch for branch in tree if branch.action == best.action))
    parts = hints.situation(), _reason(search, values, best, rival, known), outlook, note
    reason = " ".join(filter(None, parts))
    options = {str(arm.action): value for arm, value in values.items()}
    return Decision(best.action, reason, options, hints.beliefs(), margin=known, tree=tree)


def _outlook(chosen: Branch) -> str:
    """How the next player answered the chosen move, if that was mostly in a few ways."""
    replies = [one for one in chosen.children[:3] if one.by != chosen.by and one.visits >= chosen.visits / 10]
    if chosen.visits < _ENOUGH or sum(one.visits for one in replies) < 0.75 * chosen.visits:
        return ""
    ways = ", ".join(f"“{one.action}” {one.visits / chosen.visits:.0%}" for one in replies)
    return f"From {'you' if replies[0].by == 'You' else replies[0].by} I expect {ways}."


def _replies(parents: Iterable[Twig], names: Sequence[str], widths: Sequence[int]) -> tuple[Branch, ...]:
    if not widths:
        return ()
    alike: dict[tuple[int, str], list[Twig]] = {}
    for parent in parents:
        for twig in parent.next.values():
            alike.setdefault((twig.seat, str(twig.label)), []).append(twig)
    visits = {name: sum(twig.visits for twig in twigs) for name, twigs in alike.items()}
    return tuple(
        Branch(
            name[1],
            visits[name],
            round(sum(twig.total for twig in alike[name]) / visits[name], 3),
            names[name[0]],
            _replies(alike[name], names, widths[1:]),
        )
        for name in sorted(visits, key=lambda name: -visits[name])[: widths[0]]
    )


def _reason(
    search: Search, values: dict[Arm, float], best: Arm, rival: Arm | None, margin: float | None
) -> str:
    unit, count = find_game(search.hints.view.game).unit, search.playouts
    say = search.hints.view.phrase
    gap = values[best] - values[rival] if rival else 0
    places = 1 if abs(gap) >= 1 else 3 if 0 < abs(gap) < 0.01 else 2
    found = (
        f"In {counted(count, 'playout')}, “{say(best.action)}” averaged {values[best]:+,.{places}f} {unit}"
    )
    if rival is None:
        return f"{found}, and I tried nothing else."
    found += f" and “{say(rival.action)}” {values[rival]:+,.{places}f} on the same deals."
    if margin is None:
        return f"{found} That is too few to go by."
    if gap > margin:
        return f"{found} The gap is more than luck would explain."
    if gap < 0:
        return f"{found} A gap that small may be luck, so I keep to my usual move."
    return f"{found} Luck could explain a gap of {margin:,.{places}f}, so I cannot be sure of the order."
