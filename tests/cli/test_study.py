import json
from xml.etree import ElementTree

import pytest

from cardtable.cli import main

SMALL = ("study", "lab-high", "-n", "6", "--playouts", "5,40", "--seed", "1")


@pytest.fixture
def command(capfd, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(arguments), *capfd.readouterr())


def test_the_table_the_json_and_the_chart_tell_of_the_same_study(command, tmp_path):
    status, text, _ = command(*SMALL, "--chart", "study.svg")
    rows = json.loads(command(*SMALL, "--json")[1])["settings"]
    assert status == 0
    assert {row["select"] for row in rows} == {"uct", "epsilon", "roulette"}
    assert min(row["cost"] for row in rows) >= 0 < max(row["cost"] for row in rows)
    assert all(f"{row['cost']:.4f} ± {row['ci95']:.4f}" in text for row in rows)
    chart = ElementTree.parse(tmp_path / "study.svg")
    assert [len(line.get("points").split()) for line in chart.findall(".//{*}polyline")] == [2] * 4 + [5] * 3


def test_a_study_with_nothing_to_lose_still_draws(command, tmp_path):
    rules = ("--rule", "ranks=T", "--playouts", "30")
    assert command("study", "-n", "2", *rules, "--chart", "flat.svg")[0] == 0
    assert ElementTree.parse(tmp_path / "flat.svg").findall(".//{*}circle")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["stud"], "only in blackjack"),
        (["-n", "1"], "2 to 1,000,000 hands"),
        (["--playouts", "ten"], "whole numbers"),
        (["--playouts", "0"], "n should be greater"),
        (["--playouts", ","], "1 to 12 counts"),
        (["--chart", "a.png"], "must end in .svg"),
        (["--chart", "missing/a.svg"], "a.svg"),
        (["--rule", "ranks=21"], "no decisions"),
    ],
)
def test_bad_input_gets_one_line(command, arguments, cause):
    status, out, err = command("study", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
