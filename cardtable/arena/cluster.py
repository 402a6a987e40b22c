"""Playing blocks on a Dask cluster, whose workers need Cardtable but none of the players' files."""

import logging
import pickle
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cardtable.arena.block import Outcome, Tick, play_block
from cardtable.arena.luggage import luggage_of, unpack
from cardtable.arena.match import Block
from cardtable.arena.seat import Hosts
from cardtable.errors import CardtableError, quote

CONNECT_SECONDS = 5
Luggage = list[dict[str, bytes]]


class ClusterPool:
    """Dask plays a lost worker's blocks again elsewhere, which cannot change their results."""

    def __init__(self, address: str) -> None:
        self._place = f"the cluster at {quote(address, 100)}"
        self._client = self._connect(address)
        self._packed: tuple[object, Luggage] = (None, [])
        self._tasks: set[Any] = set()
        try:
            self.jobs = self._threads()
        except BaseException:
            self.close()
            raise

    def _connect(self, address: str) -> Any:
        try:
            import distributed
        except ImportError:
            raise CardtableError("a cluster needs Dask; in a clone, run: pip install '.[cluster]'") from None
        # Whatever goes wrong is raised, and told in one line.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        client: Any = distributed.Client
        try:
            # A client that fails over its address hangs, and then fails again when it is collected.
            distributed.comm.addressing.resolve_address(address)
            return client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, OverflowError) as error:
            cause = "nothing answers there" if isinstance(error, OSError) else _bad_address(error)
            raise CardtableError(f"cannot reach {self._place}: {cause}") from None

    def _threads(self) -> int:
        ours = version("cardtable")
        for worker, theirs in self._client.run(version, "cardtable", on_error="return").items():
            if theirs != ours:
                has = f"Cardtable {theirs}" if isinstance(theirs, str) else "no Cardtable"
                raise CardtableError(f"{self._place}: the worker {worker} has {has}, but needs {ours}")
        if not (threads := sum(self._client.nthreads().values())):
            raise CardtableError(f"{self._place} has no workers")
        return int(threads)

    def submit(self, block: Block, tick: Tick) -> Future[Outcome]:
        if self._packed[0] is not block.plan:
            self._packed = block.plan, [luggage_of(entrant.source) for entrant in block.plan.entrants]
        future: Future[Outcome] = Future()
        try:
            # As bytes, since Dask would take a tuple apart in search of tasks.
            task = self._client.submit(_play_abroad, pickle.dumps((block, self._packed[1])), pure=False)
        except Exception as error:
            raise self._failure(error) from None
        self._tasks.add(task)
        task.add_done_callback(lambda _: self._settle(task, future))
        return future

    def _settle(self, task: Any, future: Future[Outcome]) -> None:
        with suppress(InvalidStateError):
            try:
                future.set_result(task.result())
            except CardtableError as error:
                future.set_exception(error)
            except BaseException as error:
                future.set_exception(self._failure(error))
        self._tasks.discard(task)

    def _failure(self, error: BaseException) -> CardtableError:
        if self._client.status != "running":
            return CardtableError(f"the connection to {self._place} was lost")
        return CardtableError(f"{self._place} failed: {type(error).__name__}: {error!s:.200}")

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)


def _bad_address(error: Exception) -> str:
    return f"an address reads tcp://HOST:PORT ({error!s:.200})"


def _play_abroad(parcel: bytes) -> Outcome:
    """On a worker: lay each player's files out in a folder of its own, and play."""
    block, luggage = pickle.loads(parcel)
    entrants, homes = list(block.plan.entrants), {}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, Hosts() as hosts:
        for place, (entrant, files) in enumerate(zip(entrants, luggage, strict=True)):
            source = unpack(entrant.source, files, Path(scratch, str(place)))
            entrants[place] = replace(entrant, source=source)
            if source.path:
                homes[str(source.path)] = str(entrant.source.path)

        def at_home(message: str) -> str:
            for there, here in homes.items():
                message = message.replace(there, here)
            return message

        try:
            outcome = play_block(block._replace(plan=replace(block.plan, entrants=tuple(entrants))), hosts)
        except CardtableError as error:
            raise CardtableError(at_home(str(error))) from None
    for conduct in outcome.conduct:
        conduct.last_fault = at_home(conduct.last_fault)
    return outcome
