"""Matches with honest statistics, sweeps over an option, and the ladder."""

from cardtable.arena.keeping import HandFile
from cardtable.arena.match import Match
from cardtable.arena.result import Result, Score, interval_text
from cardtable.arena.running import Run, Venue

__all__ = ["HandFile", "Match", "Result", "Run", "Score", "Venue", "interval_text"]
