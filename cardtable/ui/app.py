"""Starting the window."""

import os
import signal
import sys
from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from cardtable.errors import CardtableError
from cardtable.paths import shipped
from cardtable.ui import theme
from cardtable.ui.window import Window


def application(offscreen: bool = False) -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        if sys.platform == "linux" and not offscreen and not any(map(os.environ.get, screens)):
            raise CardtableError(
                "there is no display to open a window on; 'cardtable deal' plays in the terminal"
            )
        app = QApplication(["cardtable", *["-platform", "offscreen"] * offscreen])
        app.setApplicationName("Cardtable")
        app.setWindowIcon(QIcon(str(shipped("assets", "icons", "cardtable.svg"))))
    theme.dress(app)
    return app


def run(begin: Callable[[Window], object]) -> int:
    """Open the window, have `begin` choose what it shows, and return when it is closed."""
    app, window = application(), Window()
    room = app.primaryScreen().availableSize()
    window.resize(QSize(1440, 900).boundedTo(room))
    begin(window)
    window.show()
    # Everything is saved as it happens, so Ctrl-C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec()
