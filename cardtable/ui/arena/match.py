"""A match: its set-up, and its results as they come."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, Field
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QLayout, QLineEdit, QProgressBar, QWidget

from cardtable.arena import Match, Result, Run, interval_text, library_keeper, result_rows, write_csv
from cardtable.engine.seeds import new_seed
from cardtable.errors import CardtableError
from cardtable.settings import Preset
from cardtable.ui import theme
from cardtable.ui.arena.job import Job
from cardtable.ui.charts import Chart
from cardtable.ui.dialogs import choose_file
from cardtable.ui.forms import Form
from cardtable.ui.play.seats import SeatList
from cardtable.ui.play.session import House
from cardtable.ui.play.setup import read_seed
from cardtable.ui.tables import TextTable
from cardtable.ui.widgets import (
    button,
    column,
    em,
    frame,
    label,
    named,
    row,
    scrolling,
    sentence,
    set_role,
    tip,
)

_MOST_POINTS = 400


class _Terms(BaseModel):
    count: int = Field(2000, ge=1, le=10**9, title="Hands or rounds")
    rounds: bool = Field(
        False, title="Whole rounds", description="Play whole rounds or games, not single hands."
    )
    duplicate: bool = Field(
        True, title="Duplicate", description="Play each deal from every seat, to cancel luck."
    )
    keep: bool = Field(False, title="Keep the hands", description="Add them to the library, for replay.")


class MatchPane(QWidget):
    def __init__(self, house: House, preset: Preset) -> None:
        super().__init__()
        self._house, self._preset, self.job = house, preset, Job()
        self._run: Run | None = None
        self._points: list[Result] = []
        self.seats = SeatList(preset.game, ["rule", "steady"], humans=False)
        self.terms, self.seed = Form(_Terms, dict(_Terms())), named(QLineEdit(placeholderText="Any"), "Seed")
        self.start_button, self.stop_button = (
            button("Run", self._start, "primary"),
            button("Stop", self.job.stop),
        )
        self.export_button = button(
            "Export CSV…", lambda: choose_file(self, "Export", "CSV (*.csv)", self.export, "csv"), "small"
        )
        self.verdict, self.progress = (
            label("Choose the players, and press Run.", "heading", True),
            QProgressBar(),
        )
        self.count, self.chart = label(role="note"), Chart("hands", "winnings, with their 95% band")
        self.table = TextTable("Results", ["Player", "Mean ± 95%", "Faults", "Thinking"])
        self.verdict.setMinimumWidth(1)
        self.progress.setRange(0, 1000)
        self.progress.setTextVisible(False)
        self._set_up = column(self.seats, self.terms, row(label("Seed"), self.seed, gap=14), None, gap=12)
        self.setLayout(self._arrange())
        self.job.advanced.connect(self._advance)
        self.job.ended.connect(self._end)
        self._enable()

    def _arrange(self) -> QLayout:
        left = column(
            label("Players", "heading"),
            scrolling(self._set_up),
            row(self.stop_button, self.start_button),
            margin=12,
        )
        right = column(
            self.verdict,
            self.progress,
            row(self.count, None, self.export_button),
            self.chart,
            self.table,
            margin=12,
            gap=6,
        )
        right.setStretch(3, 1)
        layout = row(gap=12)
        layout.addWidget(frame(left, "panel"), 3)
        layout.addWidget(frame(right, "panel"), 7)
        return layout

    def set_preset(self, preset: Preset) -> None:
        if preset.game is not self._preset.game:
            seats = SeatList(preset.game, ["rule", "steady"], humans=False)
            self._set_up.replaceWidget(self.seats, seats)
            self.seats.setParent(None)
            self.seats = seats
        self._preset = preset

    def _enable(self) -> None:
        self.start_button.setEnabled(not self.job.running)
        self.stop_button.setEnabled(self.job.running)
        self.export_button.setEnabled(bool(self._points))
        self.table.setVisible(bool(self._points))

    def _say(self, text: str, role: str = "heading") -> None:
        self.verdict.setText(text)
        set_role(self.verdict, role)

    def _start(self) -> None:
        terms, limit = self.terms.values(), self._house.prefs.now.time_limit
        keep = library_keeper(self._house.warn) if terms.pop("keep") else None
        try:
            seed = read_seed(self.seed.text())
            players, seed = tuple(self.seats.specs()), new_seed() if seed is None else seed
            self._run = Run(
                Match(self._preset.name, players, seed=seed, time_limit=limit, **terms), keep=keep
            )
        except CardtableError as error:
            self._say(sentence(error), "error")
            return
        self._points = []
        self.chart.clear(f"{self._run.result.unit}s")
        self._say("Playing…")
        self.job.start(self._run)
        self._enable()

    def _advance(self, results: Sequence[Result]) -> None:
        if self._run is None:
            return
        latest = self._run.result
        self.progress.setValue(round(1000 * self._run.progress))
        self.count.setText(
            f"{latest.game}  ·  {latest.count:,} of {latest.total:,} {latest.unit}s  ·  seed {latest.seed}"
        )
        if results:
            self._points += results
            self._points = self._points[:: -1 - len(self._points) // _MOST_POINTS][::-1]
            self._show(self._points[-1])

    def _show(self, result: Result) -> None:
        self.chart.clear()
        # Two blocks give an interval so wide that it would flatten the rest of the chart.
        points = [point for point in self._points if point.blocks > 3] or self._points[-1:]
        for place in range(len(result.players)):
            scores = [
                (0, 0.0, 0.0),
                *((p.count, p.players[place].mean, p.players[place].ci95 or 0) for p in points),
            ]
            counts, totals, errors = zip(
                *((n, n * mean, n * error) for n, mean, error in scores), strict=True
            )
            self.chart.add_line(counts, totals, theme.seat_colour(place), errors)
        self.table.fill(
            [
                (
                    name,
                    f"{interval_text(one.mean, one.ci95)} a {result.unit}",
                    f"{one.faults:,}",
                    f"{1000 * one.thinking:.2f} ms",
                )
                for name, one in zip(result.labels, result.players, strict=True)
            ]
        )
        for place, score in enumerate(result.players):
            swatch = QPixmap(em(self), em(self))
            swatch.fill(QColor(theme.seat_colour(place)))
            if (name := self.table.item(place, 0)) and (faults := self.table.item(place, 2)):
                name.setIcon(QIcon(swatch))
                faults.setToolTip(tip(score.last_fault))
        self.table.fit_height(5)
        self._enable()

    def _end(self, error: str) -> None:
        result = self._points[-1] if self._points else None
        if error or result is None:
            self._say(
                error or "Stopped before any block of hands was finished.", "error" if error else "heading"
            )
        else:
            faults = [f"Last fault: {one.last_fault[:300]}" for one in result.players if one.last_fault][:1]
            self._say(" ".join(["Stopped early."] * (not result.complete) + result.verdicts + faults))
        self._enable()

    def export(self, path: str) -> None:
        try:
            write_csv(Path(path), result_rows(self._points[-1]))
        except CardtableError as error:
            self._house.warn(str(error))
