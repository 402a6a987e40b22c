"""The errors that a user can cause. Each message is one line, fit to be shown as it stands."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class CardtableError(Exception):
    """Bad input of any kind."""


class ActionError(CardtableError):
    """An action that was refused. The state is as it was."""


class MalformedActionError(ActionError):
    """A text that is no action of this game."""


class IllegalActionError(ActionError):
    """An action that the rules do not allow now."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a file or a place in front of any error's message."""
    try:
        yield
    except CardtableError as error:
        raise CardtableError(f"{place}: {error}") from None


def quote(value: object, most: int = 40) -> str:
    """A user's value for a message: on one line, and cut short."""
    text = repr(value)
    return text if len(text) <= most else f"{text[: most - 1]}…"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is unknown, with the nearest one, or else all of them."""
    names = list(known)
    nearest = get_close_matches(name[:80], names, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(names)}"
    return f"unknown {what} {quote(name)}; {advice}" if names else f"unknown {what} {quote(name)}"


def os_cause(error: OSError) -> str:
    """What the system said, without its number and path."""
    return (error.strerror or str(error)).lower()
