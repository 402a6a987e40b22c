"""What a seat could expect to win, through a hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from cardtable.engine import Hand
from cardtable.review import Verdict
from cardtable.ui import theme
from cardtable.ui.widgets import column

if TYPE_CHECKING:
    from cardtable.ui.charts import Chart


class ExpectationGraph(QWidget):
    """The line drops by the cost of each move, and ends at what was really won."""

    def __init__(self) -> None:
        super().__init__()
        self.points: list[tuple[int, float]] = []
        self._chart: Chart | None = None
        self._layout = column()
        self.setLayout(self._layout)
        self.setToolTip("The expected result at each decision, and at the end the real one")

    def assign(self, hand: Hand, seat: int, verdicts: Sequence[Verdict], colours: Sequence[str]) -> None:
        if self._chart is None:
            from cardtable.ui.charts import Chart

            self._chart = Chart("", "expected")
            self._layout.addWidget(self._chart)
        unit, dots, self.points = 10**hand.units.decimals, [], []
        for verdict, colour in zip(verdicts, colours, strict=True):
            if verdict.value is not None:
                after = (verdict.value - (verdict.cost or 0)) / unit
                self.points += [(verdict.step, verdict.value / unit), (verdict.step, after)]
                dots.append((verdict.step, after, colour))
        if hand.finished and self.points:
            self.points.append((len(hand.moves), hand.state.payoffs()[seat] / unit))
        self._chart.clear()
        if self.points:
            self._chart.add_line(
                [x for x, _ in self.points], [y for _, y in self.points], theme.SEAT_COLOURS[1]
            )
            self._chart.add_dots(*zip(*dots, strict=True))

    def mark(self, step: int) -> None:
        if self._chart:
            self._chart.mark(step)
