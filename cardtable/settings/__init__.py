"""The user's settings, and the presets that name a game with its rules."""

from cardtable.settings.model import Settings
from cardtable.settings.presets import Preset, find_preset, presets
from cardtable.settings.store import SettingsStore

__all__ = ["Preset", "Settings", "SettingsStore", "find_preset", "presets"]
