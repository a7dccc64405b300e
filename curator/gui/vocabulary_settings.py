"""The dialog that sets a vocabulary's name, MARC source code and language."""

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from curator.errors import CuratorError
from curator.gui.dialog_parts import closing_buttons
from curator.gui.widgets import button, plain_label
from curator.vocabulary.library import configure
from curator.vocabulary.schemes import LOCAL
from curator.vocabulary.vocabulary import VocabularyInfo

_ASKING = (
    "The file does not say which vocabulary it is. Give its source code, so that your "
    "catalogue knows where the headings come from."
)
_CODE_HELP = (
    "It goes in $2 of MARC’s subject fields. Look it up in the Library of Congress’s “Subject "
    f"Heading and Term Source Codes”, or keep “{LOCAL}” for your library’s own list."
)
_USUAL_LANGUAGES = ("en", "da", "de", "es", "fi", "fr", "it", "nl", "no", "pl", "pt", "sv")


class VocabularySettings(QDialog):
    """Stays open, with the reason, if it cannot save."""

    def __init__(self, info: VocabularyInfo, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Vocabulary settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._path = info.path
        self.name = QLineEdit(info.name)
        self.name.setMaxLength(100)
        self.code = QLineEdit(info.code)
        self.code.setAccessibleDescription(_CODE_HELP)
        self.language = QComboBox()
        is_automatic = bool(info.languages) and not info.language_chosen
        if info.languages:
            self.language.addItem("Automatic", "")
        # A file that names no languages may be in any.
        for tag in info.languages or dict.fromkeys([info.language, *_USUAL_LANGUAGES]):
            self.language.addItem(language_name(tag), tag)
        self.language.setCurrentIndex(self.language.findData("" if is_automatic else info.language))
        self.problem = plain_label()
        self.problem.hide()
        self.save_button = button("Save", self._save)
        form = QFormLayout(self)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        form.setVerticalSpacing(10)
        self.name.setMinimumWidth(52 * self.fontMetrics().averageCharWidth())
        if info.needs_code:
            form.addRow(plain_label(_ASKING))
        form.addRow("&Name:", self.name)
        form.addRow("&Language of headings:", self.language)
        form.addRow("MARC &source code:", self.code)
        form.addRow(plain_label(_CODE_HELP))
        form.addRow(self.problem)
        form.addRow(closing_buttons(self, self.save_button))
        if info.needs_code:
            self.code.setFocus()
            self.code.selectAll()

    def _save(self) -> None:
        try:
            configure(
                self._path,
                code=self.code.text(),
                language=self.language.currentData(),
                name=self.name.text(),
            )
        except CuratorError as error:
            self.problem.setText(f"⚠ {error}")
            self.problem.show()
        else:
            self.accept()


def language_name(tag: str) -> str:
    """'English' for 'en', 'English (en-gb)' for 'en-gb', and the tag itself if it is unknown."""
    language = QLocale.codeToLanguage(tag.partition("-")[0])
    if language in (QLocale.Language.AnyLanguage, QLocale.Language.C):
        return tag or "Not stated"
    name = QLocale.languageToString(language)
    return f"{name} ({tag})" if "-" in tag else name
