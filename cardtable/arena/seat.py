"""A player during one block: it always answers, and cannot hold the match up."""

from collections import OrderedDict
from dataclasses import dataclass
from time import perf_counter
from typing import Self

from cardtable.arena.entrant import Entrant
from cardtable.bots.hosting.bot import checked
from cardtable.bots.hosting.kinds import KINDS
from cardtable.bots.hosting.process import Worker
from cardtable.bots.hosting.runner import Host, Runner
from cardtable.bots.hosting.versions import load_seconds
from cardtable.bots.remote.link import Link
from cardtable.bots.remote.messages import ForfeitError
from cardtable.engine import Decision, View
from cardtable.errors import CardtableError

MOST_STRIKES = 3
"""A fault that wastes time is a strike, and a hand without one takes half a strike away."""
_SLOW_SECONDS = 0.2
_MOST_WORKERS = 12


class Hosts:
    """Players' processes, kept from block to block as starting one is slow. The player in it is made anew."""

    def __init__(self) -> None:
        self._workers: OrderedDict[tuple[str, str], Worker] = OrderedDict()

    def host(self, entrant: Entrant) -> Host:
        if KINDS[entrant.source.kind].remote:
            return Link()
        if KINDS[entrant.source.kind].trusted:
            return Runner()
        key = (entrant.spec, entrant.name)
        worker = self._workers.setdefault(key, Worker())
        self._workers.move_to_end(key)
        if len(self._workers) > _MOST_WORKERS:
            self._workers.popitem(last=False)[1].stop()
        return worker

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._workers:
            self._workers.popitem()[1].stop()


@dataclass(slots=True)
class Conduct:
    """How a player behaved."""

    decisions: int = 0
    seconds: float = 0
    faults: int = 0
    last_fault: str = ""
    strikes: float = 0
    benched: bool = False

    def add(self, later: "Conduct") -> None:
        self.decisions += later.decisions
        self.seconds += later.seconds
        self.faults += later.faults
        self.last_fault = later.last_fault or self.last_fault
        # Strikes run on through short blocks, in which there is no room for enough of them.
        self.strikes = self.strikes + later.strikes if later.strikes else 0
        self.benched = self.benched or later.benched or self.strikes >= MOST_STRIKES


class Seat:
    """Leaner than a `Bot`: it watches no file, saves no memory and is used by one thread."""

    def __init__(self, entrant: Entrant, host: Host, limit: float, benched: bool) -> None:
        self.entrant, self.conduct = entrant, Conduct(benched=benched)
        self.fault = ""
        """What went wrong with the latest decision."""
        self._host, self._limit, self._struck = host, limit, False

    def start(self) -> str:
        """Make the player afresh. The result is why it does not load, if it does not."""
        return "" if self.conduct.benched else self._load(self.entrant.memory)

    def _load(self, memory: dict[str, object]) -> str:
        source = self.entrant.source
        try:
            if source.error:
                raise CardtableError(source.error)
            self._host.load(source, memory, load_seconds(source, self._limit))
        except CardtableError as error:
            self.conduct.benched, self.conduct.last_fault = True, str(error)
            return str(error)
        return ""

    def decide(self, view: View, seed: int) -> Decision:
        conduct, host, flat = self.conduct, self._host, self.entrant.flat
        self.fault = ""
        if flat and view.safe_action.kind in flat:
            return Decision(view.safe_action, "In a match I keep to the smallest stake.")
        if conduct.benched:
            conduct.faults += 1
            self.fault = "it is benched"
        else:
            started, decision = perf_counter(), None
            conduct.decisions += 1
            try:
                decision = host.decide(view, seed, (), self._limit)
                conduct.seconds += perf_counter() - started
                return checked(decision, view, host.place)
            except Exception as error:
                self._fail(error, 0 if decision else perf_counter() - started)
                if isinstance(error, ForfeitError):
                    return error.decision
        return Decision(view.safe_action, "I failed to decide, so I play safe.")

    @property
    def learns(self) -> bool:
        return self._host.learns and not self.conduct.benched

    def finish(self, view: View | None) -> None:
        """End a hand. A learner is given its view of it."""
        if view is not None:
            started = perf_counter()
            try:
                self._host.learn(view, (), self._limit)
            except CardtableError as error:
                self._fail(error, perf_counter() - started)
        if self._struck:
            self._struck = False
        elif self.conduct.strikes:
            self.conduct.strikes -= 0.5

    def _fail(self, error: Exception, seconds: float) -> None:
        conduct, lost = self.conduct, self._host.source is None
        conduct.faults += 1
        conduct.seconds += seconds
        self.fault = conduct.last_fault = str(error)
        if lost or seconds > _SLOW_SECONDS:
            conduct.strikes += 1
            self._struck, conduct.benched = True, conduct.strikes >= MOST_STRIKES
        if lost and not conduct.benched:
            self._load(self._host.memory)
