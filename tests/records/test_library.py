import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from cardtable.engine import Table
from cardtable.errors import CardtableError
from cardtable.games import GAMES
from cardtable.records import record_of
from cardtable.records.library import Library
from cardtable.records.saved import load_table, save_table
from tests.games.strategies import play_out, random_action

# Plays and saves `hands` hands and a move of the next, prints the table, and waits to be killed.
WINDOW = """
import json, sys
from cardtable.engine import Table
from cardtable.games import GAMES
from cardtable.records.library import Library
from cardtable.records.saved import save_table

game, hands = GAMES["blackjack"], int(sys.argv[2])
table = Table.seat(game, game.make_rules(), [(sys.argv[1], "human")], 5)
library = Library(sys.exit)
while table.number <= hands:
    state = table.deal().state
    while not state.finished:
        table.play(state.view(0).safe_action)
        library.save(table)
        if table.number > hands:
            break
print(json.dumps(save_table(table)), flush=True)
sys.stdin.read()
"""


def table_of(name="stud", seed=1):
    game = GAMES[name]
    return Table.seat(game, game.make_rules(), [("Ann", "human"), ("Bob", "random")], seed)


def play_and_save(library, table, hands=1):
    for _ in range(hands):
        table.deal()
        library.save(table)
        play_out(table.hand, Random(table.number))
        library.save(table)
    return table


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def opened(warnings, home):
    """Opens libraries, as windows do."""
    home.mkdir()
    libraries = []

    def open_one():
        libraries.append(Library(warnings.append))
        return libraries[-1]

    yield open_one
    for library in libraries:
        library.close()


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("name", GAMES)
def test_a_saved_table_plays_on_as_the_original_does(name):
    table, rng = table_of(name), Random(3)
    table.chairs[0].stack = table.chairs[1].stack = 10**6
    play_out(table.deal(), rng)
    table.play(random_action(table.deal().state.legal(), rng))
    twin = load_table(json.loads(json.dumps(save_table(table))))
    for one in (table, twin):
        play_out(one.hand, Random(1))
        play_out(one.deal(), Random(2))
    assert (save_table(twin), twin.standings()) == (save_table(table), table.standings())


def test_two_windows_killed_in_mid_hand_both_resume(opened, warnings):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", WINDOW, "Ann", "20"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", WINDOW, "Bob", "20"], **pipes) as other,
    ):
        tables = [json.loads(window.stdout.readline()) for window in (one, other)]
        assert opened().resume() is None
        one.kill()
        other.kill()
    resumed = sorted((opened().resume() for _ in range(2)), key=lambda table: table.chairs[0].name)
    assert [save_table(table) for table in resumed] == tables
    assert all(table.in_play for table in resumed)
    assert (len(list(opened().entries())), warnings) == (40, [])


def test_no_new_round_new_table_or_resume_overwrites_a_hand(opened, warnings):
    library = opened()
    table = play_and_save(library, table_of(), 2)
    table.new_round()
    library.save(table)
    play_and_save(library, table)
    play_and_save(library, table_of())
    library.close()
    library = opened()
    play_and_save(library, library.resume())
    assert ([record["hand"] for record in library.records()], warnings) == ([1, 2, 3, 1, 2], [])


def test_a_hand_taken_back_is_kept_as_it_ended_until_it_ends_again(opened):
    library = opened()
    table = play_and_save(library, table_of())
    ended = record_of(table.hand)
    table.take_back(0)
    library.save(table)
    assert list(library.records()) == [ended]
    play_out(table.hand, Random(9))
    library.save(table)
    assert list(library.records()) == [record_of(table.hand)]


def test_a_table_that_is_left_is_not_resumed(opened):
    library = opened()
    play_and_save(library, table_of())
    library.leave()
    assert (opened().resume(), len(list(library.entries()))) == (None, 1)


@pytest.mark.parametrize("damage", ["text", "pages", "foreign"])
def test_a_broken_library_is_kept_aside(opened, warnings, damage):
    library = opened()
    path = library.path
    if damage == "foreign":
        sql(path, "CREATE TABLE recipes (name)")
    else:
        play_and_save(library, table_of(), 3)
        library.close()
        path.write_bytes(path.read_bytes()[: 4096 * (damage == "pages")].ljust(path.stat().st_size, b"x"))
    broken, library = path.read_bytes(), opened()
    assert library.resume() is None
    play_and_save(library, table_of(), 2)
    assert (len(warnings), len(list(library.entries()))) == (1, 2)
    assert path.with_name("library.broken-1.sqlite").read_bytes() == broken


def test_a_broken_table_is_reported_once_and_kept(opened, warnings):
    library = opened()
    play_and_save(library, table_of())
    library.close()
    sql(library.path, "UPDATE tables SET data = '{\"game\": 1}'")
    assert (opened().resume(), opened().resume(), len(warnings)) == (None, None, 1)
    assert sql(library.path, "SELECT data FROM tables") == [('{"game": 1}',)]


def test_a_newer_library_is_left_untouched(opened, warnings):
    library = opened()
    sql(library.path, "PRAGMA user_version = 99")
    before = library.path.read_bytes()
    assert library.resume() is None
    play_and_save(library, table_of(), 2)
    assert (len(warnings), library.path.read_bytes()) == (1, before)
    with pytest.raises(CardtableError, match="newer"):
        list(library.entries())


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = 1", "readonly"), ("max_page_count = 1", "full")]
)
def test_a_read_only_or_full_disk_warns_once(opened, warnings, monkeypatch, pragma, cause):
    library = opened()
    table = play_and_save(library, table_of(), 2)
    library.close()
    connect = sqlite3.connect

    def hampered(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", hampered)
    play_and_save(opened(), table, 12)
    assert len(warnings) == 1
    assert cause in warnings[0]
    assert 2 <= len(list(opened().entries())) < 14


def test_a_folder_that_cannot_be_made_warns_once(home, warnings):
    home.write_text("a file")
    library = Library(warnings.append)
    play_and_save(library, table_of(), 2)
    library.leave()
    assert len(warnings) == 1
