import pytest

from cardtable import Bot, CardtableError, new_table
from cardtable.bots.rules.constants import read_constants

TEXT = """(define Raise-Size 5) (define bold #t) (define margin 0.5)
(define twice (* 2 raise-size)) (define seen 0) (define class 1) (define *odd* 2)
(define (learn) (when bold (set! seen 1)))
(define rules '((bold ==> (because twice margin) (raise raise-size)) (#t ==> (call))))"""


@pytest.fixture
def decide(tmp_path):
    path = tmp_path / "mine.scm"
    path.write_text(TEXT, encoding="utf-8")
    view = new_table("stud", ["a", "b"], seed=1).deal().state.view(0)

    def decision(options):
        with Bot(f"{path}:{options}", "stud", isolated=False) as bot:
            return bot.decide(view, 0).decision

    return decision


def test_only_plain_values_that_never_change_are_options():
    assert read_constants(TEXT) == {"raise_size": 5, "bold": True, "margin": 0.5}


def test_an_option_stands_in_for_the_files_value_from_the_start(decide):
    changed = decide("raise-size=20,margin=0.25")
    assert (changed.action, changed.reason) == ("raise 20", "40 0.25.")
    assert decide("bold=false").action == "check"
    assert decide("").action == "raise 5"


@pytest.mark.parametrize("options", ["seen=1", "bold=maybe", "margin=wide", "margin=inf"])
def test_a_bad_option_is_refused_by_name(decide, options):
    with pytest.raises(CardtableError, match=options.partition("=")[0]):
        decide(options)
