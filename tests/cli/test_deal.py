import io
import json
import signal
import subprocess
import sys

import pytest

from cardtable.cli import main
from cardtable.games import GAMES
from cardtable.records import read_hands

DECK = "As 2c Ad 3d Kh 4h 9c 5s 8d 7c"
CALLS = """(define rules '((#t ==> (because my-cards) (call))))
(define declaration-rules '((#t ==> (declare-high))))"""


@pytest.fixture
def deal(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main(["deal", *arguments])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_repeats_and_the_saved_hands_replay(deal, tmp_path, game):
    arguments = (game, "random", "random", "--hands", "3", "--seed", "4")
    status, out, err = deal(*arguments, "--save", "a.jsonl", "--log", "a.log")
    assert (status, err) == (0, "")
    assert out == deal(*arguments)[1] == (tmp_path / "a.log").read_text(encoding="utf-8")
    hands = list(read_hands(tmp_path / "a.jsonl"))
    assert [(one.error, one.mismatch, one.hand.finished) for one in hands] == [("", "", True)] * 3
    assert "Standings after 3 hands" in out


@pytest.mark.parametrize("game", GAMES)
def test_a_human_is_shown_the_position_and_the_end_of_input_saves(deal, tmp_path, game):
    status, out, _ = deal(game, "human", "human", "--save", "a.json", typed="dance\n")
    (played,) = read_hands(tmp_path / "a.json")
    assert (status, played.hand.moves) == (0, [])
    assert f"Moves: {played.hand.state.legal()[0].offer}" in out
    assert "Refused: 'dance' is not a move" in out


def test_a_human_sees_a_bots_thinking_only_when_the_hand_is_over(deal, tmp_path):
    (tmp_path / "calls.scm").write_text(CALLS)
    arguments = ("stud", "human", "calls.scm", "--deck", DECK, "--print", "public,explanations")
    _, out, _ = deal(*arguments, typed="raise 999\nRaise 10\ndeclare high\n")
    playing, _, after = out.rpartition("You> declare high")
    assert "Refused: a raise must be 5 to 50" in playing
    assert "As Ad Kh 9c 8d" in playing
    assert "2c" not in playing
    assert "2♣" not in playing
    assert after.index("You win") < after.index("2♣")
    alone = deal("stud", "caller", *arguments[2:])[1]
    assert alone.index("2♣") < alone.index("declares")


def test_a_fault_is_shown_at_once_and_its_cause_after_the_hand(deal, tmp_path):
    (tmp_path / "bad.scm").write_text(CALLS.replace("(call)", "(error (first my-cards))"))
    status, out, err = deal("stud", "human", "bad.scm", "--deck", DECK, typed="check\ndeclare high\n")
    assert status == 0
    assert out.index("Bad-1 fails to decide") < out.index("You> declare") < out.index("bad.scm:1")
    assert err.startswith("cardtable: Bad-1 had 1 fault; the last: bad.scm:1: ")


def test_rule_files_set_the_printing_unless_told_otherwise(deal, tmp_path, home):
    loud = (
        "(define *print-to-screen* '(rule-firings)) (define *print-to-file* '(\"../mine.log\" explanations))"
    )
    (tmp_path / "loud.scm").write_text(f"(print-everything) (define (learn) #t) {loud} {CALLS}")
    (tmp_path / "quiet.scm").write_text(f"(set-printing 'declarations) {CALLS}")
    out = deal("stud", "loud.scm", "quiet.scm")[1]
    assert ("declares" in out, "antes" in out, "Quiet-1 explains" in out) == (True, False, False)
    assert out.count("Loud-1") > out.count("Quiet-1")
    log = (home / "logs" / "mine.log").read_text(encoding="utf-8").splitlines()
    assert [line.split()[:2] for line in log] == [["Loud-1", "explains:"]] * 2
    out = deal("stud", "quiet.scm", "loud.scm")[1]
    assert ("Loud-1 learns" in out, "Quiet-1 learns" in out) == (True, False)
    assert "learns" not in deal("stud", "quiet.scm", "loud.scm", "--print", "public")[1]


def test_a_round_ends_with_standings_that_add_up(deal, home):
    out = deal("stud", "sharky", "caller", "--round", "--rule", "round_hands=4", "--fresh")[1]
    rows = out.partition("Standings after 4 hands\n")[2].splitlines()
    assert sum(int(row.split()[2].replace(",", "")) for row in rows) == 2000
    assert not (home / "memory").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["ace"], 1, "seats 2 to"),
        (["ace", "acee"], 1, "did you mean 'ace'"),
        (["ace", "ace", "--deck", "As As"], 1, "--deck: As is dealt twice"),
        (["ace", "ace", "--print", "bets"], 1, "--print: unknown"),
        (["ace", "ace", "--save", "a.txt"], 1, "must end in"),
        (["ace", "ace", "--save", "no/a.json"], 1, "cannot write"),
        (["ace", "ace", "--log", "no/a.log"], 1, "no such file"),
        (["ace", "ace", "--hands", "0"], 2, "--hands"),
        (["ace", "ace", "--hands", "2", "--round"], 2, "only one"),
        (["ace", "open.scm"], 1, "open.scm:1: "),
    ],
)
def test_bad_input_gets_one_line_before_any_play(deal, tmp_path, arguments, status, message):
    (tmp_path / "open.scm").write_text("(define")
    result = deal("stud", *arguments)
    assert (result[0], result[1], result[2].count("\n")) == (status, "", 1)
    assert message in result[2]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a console to send Ctrl-C")
def test_ctrl_c_still_saves(tmp_path):
    command = [sys.executable, "-m", "cardtable", "deal", "stud", "caller", "human", "--save", "a.json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        command, cwd=tmp_path, **pipes, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as program:
        next(line for line in program.stdout if b"Moves:" in line)
        program.send_signal(signal.SIGINT)
        assert (program.wait(20), program.stderr.read()) == (130, b"")
    assert json.loads((tmp_path / "a.json").read_text())["actions"] == ["check"]


def test_with_no_categories_only_the_standings_are_printed(deal):
    assert deal("lab", "basic", "--hands", "5", "--print", "")[1].startswith("\nStandings after 5 hands\n")
