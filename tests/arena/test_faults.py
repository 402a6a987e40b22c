import pytest

from cardtable import CardtableError
from cardtable.arena import Venue
from cardtable.arena.seat import FIRST_CHANCES

FOREVER = "(define game 'holdem) (define (spin) (spin)) (define rules '(((spin) ==> (call))))"


@pytest.mark.parametrize(
    ("body", "cause"), [("1 / 0", "mine.py:5: ZeroDivisionError"), ("return 'fly'", "fly")]
)
def test_a_player_that_errs_on_every_move_plays_safe(play, python, body, cause):
    result = play("holdem", [python(body), "raiser"], 20)
    score = result.players[0]
    assert result.complete
    assert (score.faults, score.benched, score.mean) == (20, False, -15)
    assert cause in score.last_fault


@pytest.mark.parametrize("body", ["time.sleep(600)", "os._exit(1)"])
def test_a_player_that_always_hangs_or_dies_is_not_waited_for(play, python, body):
    result = play("holdem", [python(body), "raiser"], 400, time_limit=0.1)
    score = result.players[0]
    assert (score.decisions, score.faults, score.benched, score.mean) == (FIRST_CHANCES, 400, True, -15)


def test_an_endless_rule_is_benched_at_the_same_move_for_any_jobs(play, figures, tmp_path):
    path = tmp_path / "forever.scm"
    path.write_text(FOREVER, encoding="utf-8")
    one, two = (play("holdem", [path, "raiser"], 40, venue, block=1) for venue in (None, Venue(2)))
    assert figures(one) == figures(two)
    assert (one.players[0].decisions, one.players[0].faults) == (FIRST_CHANCES, 40)


def test_a_player_that_is_mostly_sound_outlasts_a_bad_hand(play, tmp_path):
    path = tmp_path / "lapse.scm"
    rules = "'((#t ==> (set! made (+ made 1))) ((< 10 made 15) (spin) ==> (call)) (#t ==> (call)))"
    text = f"(define game 'holdem) (define made 0) (define (spin) (spin)) (define rules {rules})"
    path.write_text(text, encoding="utf-8")
    score = play("holdem", [path, "caller"], 10, block=10).players[0]
    assert (score.faults, score.benched) == (4, False)


def test_a_player_that_does_not_load_is_refused_before_any_hand(play, python):
    hands = []
    with pytest.raises(CardtableError, match=r"mine\.py:1: ModuleNotFoundError"):
        play("stud", ["random", python("pass", top="import nowhere")], 10, keep=hands.extend)
    assert not hands
