"""What the search remembers. Moves are always compared on the same deals, so that luck cancels."""

from array import array
from collections.abc import Hashable, Sequence
from math import inf, sqrt

from cardtable.engine import Action


class Twig:
    """A move near the root, counted only to be shown."""

    __slots__ = ("label", "next", "seat", "total", "visits")

    def __init__(self, seat: int, label: str) -> None:
        self.seat, self.label, self.visits, self.total = seat, label, 0, 0.0
        self.next: dict[Hashable, Twig] = {}


class Arm:
    """A move at the root. Every arm's first playout is of the first deal, and so on."""

    def __init__(self, action: Action, seat: int) -> None:
        self.action, self.twig, self.visits = action, Twig(seat, action), 0
        self.totals = array("d", [0.0])
        """The sum of the payoffs after each number of visits."""

    def add(self, payoff: float) -> None:
        self.totals.append(self.totals[-1] + payoff)
        self.visits += 1

    def value(self, leader: "Arm") -> float:
        """Its mean, less the luck that the most visited arm had on the same deals."""
        visits = self.visits
        return (self.totals[visits] - leader.totals[visits]) / visits + leader.totals[-1] / leader.visits

    def payoffs(self, count: int) -> list[float]:
        totals = self.totals[: count + 1]
        return [after - before for before, after in zip(totals, totals[1:], strict=False)]  # noqa: RUF007

    def error(self, other: "Arm") -> float:
        """The standard error of the gap between two arms."""
        count = min(self.visits, other.visits)
        if count < 2:
            return inf
        gaps = [mine - theirs for mine, theirs in zip(self.payoffs(count), other.payoffs(count), strict=True)]
        return spread(gaps) / sqrt(count - 1)


def spread(numbers: Sequence[float]) -> float:
    """The standard deviation; `statistics.pstdev` works in fractions, and is far slower."""
    mean = sum(numbers) / len(numbers)
    return sqrt(sum([(number - mean) ** 2 for number in numbers]) / len(numbers))


class Node:
    """A choice below the root. It has a favourite move, and knows how far each other one trails it."""

    __slots__ = ("actions", "favourite", "gaps", "passes", "squares", "visits")

    def __init__(self, actions: Sequence[Action]) -> None:
        """The first action is the first favourite."""
        self.actions, self.favourite, self.passes = actions, 0, 1
        self.visits = [1] + [0] * (len(actions) - 1)
        self.gaps = [0.0] * len(actions)
        self.squares = [0.0] * len(actions)

    def compare(self, place: int, usual: int, gap: float, trust: float) -> None:
        """Note by how much a move beat the favourite on one deal, and promote it once its lead is clear."""
        if usual != self.favourite:  # The trial itself came back through this node, and changed it.
            return
        self.visits[place] = visits = self.visits[place] + 1
        self.gaps[place] = lead = self.gaps[place] + (gap - self.gaps[place]) / visits
        self.squares[place] += gap * gap
        if lead > 0 and lead * visits > trust * sqrt(self.squares[place]):
            old, self.favourite = self.favourite, place
            self.gaps = [other - lead for other in self.gaps]
            self.visits[old], self.squares[old] = visits, self.squares[place]
