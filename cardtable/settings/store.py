"""The settings file. Only changed keys are written, so comments and another window's changes survive."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomlkit
from filelock import FileLock

from cardtable.engine.checking import check, plain_keys
from cardtable.errors import CardtableError, located, os_cause, quote
from cardtable.paths import config_folder, set_aside
from cardtable.settings.model import FORMAT, Settings
from cardtable.textfiles import as_key, parse_toml, read_text, write_text


class _NotOursError(CardtableError):
    """A file that may be sound, so it is left just as it is."""


class SettingsStore:
    """The settings in force. Trouble with the file goes to `warn`, and never stops the program."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self.path = config_folder() / "settings.toml"
        self._warn = warn
        self._writable = True
        self.settings = self._load()[0]

    def _load(self) -> tuple[Settings, str]:
        """The file's settings and text. A file that cannot be used gives the defaults."""
        try:
            return _read(self.path)
        except _NotOursError as error:
            self._give_up(f"{error}; it is left untouched")
        except CardtableError as error:
            try:
                self._warn(f"{error}. It is kept as {set_aside(self.path).name}, and the defaults apply.")
            except OSError as cause:
                self._give_up(f"{error}; it cannot be set aside ({os_cause(cause)})")
        return Settings(), ""

    def _give_up(self, cause: str) -> None:
        self._writable = False
        self._warn(f"{cause}, so changes to the settings will not be kept.")

    def change(self, **changes: Any) -> Settings:
        """Apply and store some settings. A bad value raises and changes nothing."""
        self.settings = check(Settings, {**dict(self.settings), **changes}, "setting")
        if self._writable:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with FileLock(self.path.with_suffix(".lock"), timeout=2):
                    self._write(self.settings.model_dump(include=set(changes)))
            except OSError as error:
                self._give_up(f"{self.path}: cannot write: {os_cause(error)}")
            except CardtableError as error:
                self._give_up(str(error))
        return self.settings

    def _write(self, changes: dict[str, Any]) -> None:
        document = tomlkit.parse(self._load()[1])
        if self._writable:
            spelling = {as_key(key): key for key in document}
            for key, value in {"format": FORMAT, **changes}.items():
                document[spelling.get(key, key)] = value
            write_text(self.path, tomlkit.dumps(document))


def _read(path: Path) -> tuple[Settings, str]:
    try:
        text = read_text(path)
    except CardtableError as error:
        if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
            return Settings(), ""
        raise _NotOursError(error) if error.__cause__ else error from None
    data = parse_toml(text, path)
    with located(path):
        values = plain_keys(data, ["format"])
        version = values.pop("format", FORMAT)
        if not isinstance(version, int):
            raise CardtableError(f"format should be a whole number, not {quote(version)}")
        if version <= FORMAT:
            return check(Settings, values, "setting"), text
    raise _NotOursError(f"{path} is from a newer Cardtable (format {version})")
