"""Playing the ladder: drawing tables, and entering their results as they come."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import permutations
from random import Random

from cardtable.arena.block import Outcome
from cardtable.arena.entrant import Entrant, enter
from cardtable.arena.ladder import Ladder, Member, Standings
from cardtable.arena.match import Block, Match, Plan, check_numbers
from cardtable.arena.running import POLL_SECONDS, Cancellable, Keep, Venue, uninterrupted
from cardtable.bots import seat_names
from cardtable.bots.hosting.source import Source
from cardtable.engine.seeds import derive, new_seed
from cardtable.errors import CardtableError

USUAL_SEATS = 4


@dataclass(frozen=True)
class Schedule:
    tables: int | None = None
    """How many to play; None is without end."""
    hands: int = 60
    """At each table. Sixty is a whole number of orbits for two to six seats."""
    seats: int | None = None
    """The most at a table."""
    seed: int = field(default_factory=new_seed)
    time_limit: float = 5.0


def draw_table(
    members: Sequence[Member],
    seats: int,
    meetings: Mapping[tuple[int, int], int],
    playing: Sequence[Sequence[Member]],
    rng: Random,
) -> list[Member]:
    """Those who have played fewest tables, and among them those who have met least, seated by lot."""
    turns = Counter(member.id for table in playing for member in table)
    met = Counter(meetings)
    met.update(pair for table in playing for pair in permutations([member.id for member in table], 2))
    waiting = rng.sample(members, len(members))
    drawn: list[Member] = []
    while waiting and len(drawn) < seats:
        drawn.append(
            min(waiting, key=lambda one: (one.turns + turns[one.id], sum(met[one.id, it.id] for it in drawn)))
        )
        waiting.remove(drawn[-1])
    return rng.sample(drawn, len(drawn))


class Tournament(Cancellable):
    """Making one checks it. Iterating plays, with today's standings after each table."""

    def __init__(
        self, ladder: Ladder, schedule: Schedule, venue: Venue | None = None, keep: Keep | None = None
    ) -> None:
        super().__init__()
        self._ladder, self._schedule, self._venue, self._keep = ladder, schedule, venue or Venue(), keep
        self._game = game = ladder.preset.game
        self.seats = min(USUAL_SEATS, game.seats[-1]) if schedule.seats is None else schedule.seats
        game.check_seats(self.seats)
        check_numbers(self._match((), 0))
        if schedule.tables is not None and schedule.tables < 1:
            raise CardtableError(f"play 1 or more tables, not {schedule.tables}")
        if (present := len(ladder.members())) < game.seats[0]:
            needed = f"{present} of the {game.seats[0]} players that a table needs"
            raise CardtableError(f"the {ladder.preset.name} ladder has {needed}")
        self.played = 0
        """Tables finished."""

    @property
    def progress(self) -> float:
        return self.played / self._schedule.tables if self._schedule.tables else 0

    def __iter__(self) -> Iterator[Standings]:
        playing: dict[Future[Outcome], list[Member]] = {}
        wanted = self._schedule.tables or float("inf")
        # Counted on from earlier runs, so that a seed given again does not deal the same cards again.
        earlier = sum(day.tables for day in self._ladder.days())
        with suppress(CancelledError), closing(self._venue.open()) as pool:
            while self.played < wanted:
                self._tick()
                while len(playing) < min(pool.jobs, wanted - self.played):
                    seed = derive("table", self._schedule.seed, earlier + self.played + len(playing))
                    if not (table := self._draw(list(playing.values()), seed)):
                        break
                    playing[pool.submit(self._block(table, seed), self._tick)] = table
                wait([*playing, self._stop], POLL_SECONDS, FIRST_COMPLETED)
                for future in [future for future in playing if future.done()]:
                    self._enter(playing.pop(future), future.result())
                    yield self._ladder.standings()

    def _enter(self, table: Sequence[Member], outcome: Outcome) -> None:
        with uninterrupted():
            self._ladder.record(table, outcome)
            if self._keep:
                self._keep(outcome.records)
            self.played += 1

    def _draw(self, playing: Sequence[Sequence[Member]], seed: int) -> list[Member]:
        """Empty while too few are left, until somebody joins."""
        members = self._ladder.members()
        if len(members) < self._game.seats[0]:
            return []
        return draw_table(members, self.seats, self._ladder.meetings(), playing, Random(seed))

    def _match(self, specs: tuple[str, ...], seed: int) -> Match:
        hands, limit = self._schedule.hands, self._schedule.time_limit
        return Match(self._ladder.preset.name, specs, hands, seed=seed, block=hands, time_limit=limit)

    def _block(self, table: Sequence[Member], seed: int) -> Block:
        """Files are read anew for each table, so a saved change plays at once."""
        specs = tuple(member.spec for member in table)
        entrants = tuple(map(self._entrant, specs, seat_names(specs, game=self._game.name)))
        rules = self._ladder.preset.rules().for_seed(seed)
        return Block(
            Plan(self._match(specs, seed), self._game.name, rules, entrants), 0, keep=bool(self._keep)
        )

    def _entrant(self, spec: str, name: str) -> Entrant:
        try:
            return enter(spec, name, self._game.name)
        except CardtableError as error:
            return Entrant(spec, name, Source("built-in", name, "", error=str(error)))
