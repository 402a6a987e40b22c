"""The betting actions and their texts."""

from functools import lru_cache

from cardtable.engine import Action
from cardtable.engine.action import read_amount
from cardtable.errors import MalformedActionError

FOLD, CHECK, CALL = Action("fold"), Action("check"), Action("call")
BETTING_FORMS = "fold, check, call, raise N"
_WORDS = {"fold": FOLD, "pass": FOLD, "check": CHECK, "call": CALL}


@lru_cache(maxsize=4096)
def raise_by(amount: int, most: int = 0) -> Action:
    return Action(f"raise {amount}", amount, most=most)


def parse_bet(text: str) -> Action | None:
    """The betting action that a tidy text names, if it names one."""
    match text.split():
        case ["raise" | "bet", "to", total]:
            return Action(f"raise to {read_amount(total)}", read_amount(total))
        case ["raise" | "bet", amount]:
            return raise_by(read_amount(amount))
        case ["raise" | "bet"]:
            raise MalformedActionError(f"say how much to {text}, as in '{text} 10'")
    return _WORDS.get(text)
