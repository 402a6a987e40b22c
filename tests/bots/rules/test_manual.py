import re
from pathlib import Path

from cardtable.bots.rules import Turn, check
from cardtable.bots.rules.environment import BUILT_INS
from cardtable.bots.rules.scheme.forms import SPECIALS

MANUAL = (Path(__file__).resolve().parents[3] / "docs" / "rule-language.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_scheme_example_plays(load, table, words):
    assert check(block("scheme"), "wary.scm", words) == []
    outcome = load(block("scheme")).decide(Turn(table, names=list(table.raises)))
    assert (outcome.action, outcome.explanation) == ("pass", "Sharky-2 raised by 45.")


def test_the_python_example_runs():
    names = {}
    exec(block("python"), names)
    assert names["script"].decide(Turn({"pot": 10})).action == "raise 5"


def test_every_name_is_in_the_manual():
    names = [*BUILT_INS, *(name.name for name in SPECIALS)]
    missing = [name for name in names if not re.search(rf"`\(?{re.escape(name)}[ )`]", MANUAL)]
    assert [name for name in missing if not re.fullmatch(r"c[ad]+r|unquote.*", name)] == []
