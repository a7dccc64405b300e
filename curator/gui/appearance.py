"""Light or dark, and the size of the text: the system's, unless the user chooses."""

from functools import cache

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from curator.gui.preferences import preference, preferences
from curator.gui.theme import is_dark

THEMES = {"system": "As the System", "light": "Light", "dark": "Dark"}
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_TEXT_SIZES = range(80, 181, 10)
_Role = QPalette.ColorRole
# Each role's colour on light, and on dark.
_COLOURS = {
    (_Role.Window,): ("#f3f4f6", "#24272c"),
    (_Role.Base, _Role.ToolTipBase): ("#ffffff", "#1a1c20"),
    (_Role.AlternateBase,): ("#f8f9fb", "#1f2126"),
    (_Role.Button,): ("#f3f4f6", "#363a41"),
    (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText): ("#1c1f24", "#e6e8eb"),
    (_Role.PlaceholderText,): ("#62676f", "#a5abb5"),
    (_Role.Highlight, _Role.Accent): ("#1f5fae", "#3b72b8"),
    (_Role.HighlightedText,): ("#ffffff", "#ffffff"),
    (_Role.Link, _Role.LinkVisited): ("#1f5fae", "#85b8ff"),
}
_DISABLED = ("#969ba3", "#737882")


def apply() -> None:
    """Apply the saved choices to the whole application."""
    hints, chosen = QGuiApplication.styleHints(), _SCHEMES.get(theme())
    was_dark = is_dark(QApplication.palette())
    hints.setColorScheme(chosen or Qt.ColorScheme.Unknown)
    dark = (chosen or hints.colorScheme()) == Qt.ColorScheme.Dark
    if dark:
        from curator.gui.dark_style import DarkFusion

        if not isinstance(QApplication.style(), DarkFusion):
            QApplication.setStyle(DarkFusion("fusion"))
    elif was_dark:
        QApplication.setStyle("fusion")
    QApplication.setPalette(_palette(dark))
    font = QFont(_system_font())
    font.setPointSizeF(font.pointSizeF() * _text_size() / 100)
    QApplication.setFont(font)
    # Qt tells only windows, and a widget with a size of its own must hear of it too.
    for widget in QApplication.allWidgets():
        if widget.testAttribute(Qt.WidgetAttribute.WA_SetFont):
            QApplication.sendEvent(widget, QEvent(QEvent.Type.ApplicationFontChange))


def theme() -> str:
    return preference("theme", "system")


def choose_theme(name: str) -> None:
    preferences().setValue("theme", name)
    apply()


def resize_text(steps: int) -> None:
    """Make the text larger or smaller; no steps make it the system's size again."""
    size = _text_size() + steps * _TEXT_SIZES.step if steps else 100
    if size in _TEXT_SIZES:
        preferences().setValue("text_size", size)
        apply()


def _text_size() -> int:
    stored = preference("text_size")
    return int(stored) if stored.isdecimal() else 100


@cache
def _system_font() -> QFont:
    """As it was before the first change. Long reading wants 10 points at least."""
    font = QApplication.font()
    font.setPointSizeF(max(10, font.pointSizeF()))
    return font


def _palette(dark: bool) -> QPalette:
    palette = QPalette(QColor(_COLOURS[_Role.Button,][dark]), QColor(_COLOURS[_Role.Window,][dark]))
    for roles, colours in _COLOURS.items():
        for role in roles:
            palette.setColor(role, QColor(colours[dark]))
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED[dark]))
    return palette
