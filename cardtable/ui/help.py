"""The Help menu's pages, which are Markdown files in `assets/rules`."""

from PySide6.QtWidgets import QTextBrowser, QWidget

from cardtable.paths import shipped
from cardtable.ui.dialogs import Sheet


def show_help(parent: QWidget, title: str, page: str) -> None:
    browser = QTextBrowser(openLinks=False)
    browser.setMarkdown(shipped("assets", "rules", f"{page}.md").read_text(encoding="utf-8"))
    Sheet(parent, title, browser, (56, 40)).show()
