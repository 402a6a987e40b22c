"""The hand record, its files, and the library that keeps hands and tables."""

from cardtable.records.files import read_hands, write_hands
from cardtable.records.record import Replay, record_of, replay

__all__ = ["Replay", "read_hands", "record_of", "replay", "write_hands"]
