"""Names for the things on a table. Screen readers see widgets alone, so an empty one lies over each."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QLabel, QWidget

from cardtable.ui.table.sprites import Key, Sprite


class NameTags:
    """A tag stays with its sprite, since moving one repaints the table under it."""

    def __init__(self, canvas: QWidget) -> None:
        self._canvas, self._to_widget = canvas, QTransform()
        self._tags: dict[Key, tuple[Sprite, QLabel]] = {}
        self._spare: list[QLabel] = []

    def assign(self, sprites: Sequence[Sprite], to_widget: QTransform) -> None:
        old, self._tags = self._tags, {}
        rescaled, self._to_widget = to_widget != self._to_widget, to_widget
        for sprite in sprites:
            if sprite.key not in self._tags and (name := sprite.name):
                was, tag = old.pop(sprite.key, None) or (None, self._take())
                self._tags[sprite.key] = sprite, tag
                if rescaled or was != sprite:
                    tag.setAccessibleName(name)
                    tag.setGeometry(to_widget.mapRect(sprite.rect).toRect())
                    tag.show()
        for _, tag in old.values():
            tag.hide()
            tag.setAccessibleName("")
            self._spare.append(tag)

    def _take(self) -> QLabel:
        if self._spare:
            return self._spare.pop()
        tag = QLabel(self._canvas)
        tag.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        tag.setUpdatesEnabled(False)
        return tag
