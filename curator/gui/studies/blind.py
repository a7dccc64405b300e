"""The window in which a person answers questions, while every window with advice is hidden."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QScrollArea, QWidget
from shiboken6 import isValid

from curator.errors import CuratorError
from curator.gui.preferences import preference, preferences
from curator.gui.session import Session
from curator.gui.studies.dialog import caption
from curator.gui.widgets import button, column_of, plain_label, row_of, title_label
from curator.strings import counted
from curator.studies.answers import MAX_NAME_LENGTH, rater_name, raters
from curator.studies.forms import questionnaire_of


class BlindView(QDialog):
    """Asks for a name, then about one topic at a time. Each answer is saved on leaving it.

    It has no parent, since a hidden window's dialogs have no place in the task bar. Subclasses
    fill `form` and supply the three methods at the end.
    """

    def __init__(self, session: Session, title: str, guide: str, keys: str) -> None:
        super().__init__()
        self.setWindowTitle(f"{title} – Topic Curator")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.session = session
        self.rater = ""
        self._hidden: list[QWidget] = []
        self._order: Sequence[str] = ()
        self._answered: set[str] = set()
        self._place = -1
        self.name = QLineEdit(preference("rater"))
        self.name.setAccessibleName("Your name")
        self.name.setMaxLength(MAX_NAME_LENGTH)
        self.name.setMinimumWidth(280)
        self.counter = plain_label(muted=True, wrap=False)
        self.hint = title_label(scale=1)
        self.closing_words = plain_label()
        self.back_button = button("&Back", lambda: self._move(-1), "Page Up")
        self.skip_button = button("&Skip", lambda: self._move(1), "Page Down")
        self.next_button = button("Start", self._advance, "Enter")
        self.stop_button = button("Stop for now", self.reject, "Escape")
        self._welcome, self._asking = QWidget(), QWidget()
        self.form = column_of()
        self._keys = plain_label(keys, muted=True)
        self._lay_out(title, guide)
        QShortcut(Qt.Key.Key_PageUp, self, self.back_button.click)
        QShortcut(Qt.Key.Key_PageDown, self, self.skip_button.click)

    @property
    def topic_id(self) -> str | None:
        """The topic being asked about."""
        return self._order[self._place] if 0 <= self._place < len(self._order) else None

    def open(self) -> None:
        """Show this in place of the program's other windows."""
        self._hidden = [
            window
            for window in QApplication.topLevelWidgets()
            if window.isVisible()
            and window.windowType() not in (Qt.WindowType.Popup, Qt.WindowType.ToolTip)
        ]
        self._show_place()
        self.show()
        for window in self._hidden:
            window.hide()
        self.activateWindow()
        self.name.setFocus()
        self.name.selectAll()

    def order_tabs(self, *fields: QWidget) -> None:
        """Put the form's fields, which are made last, before the buttons."""
        buttons = (self.next_button, self.skip_button, self.back_button, self.stop_button)
        for first, second in pairwise((self.name, *fields, *buttons)):
            self.setTabOrder(first, second)

    def done(self, result: int) -> None:
        if self.topic_id is not None:
            self._save()
        # Before closing: with no window left, the program would end.
        for window in filter(isValid, self._hidden):
            window.show()
            window.activateWindow()
        self._hidden = []
        super().done(result)

    def _lay_out(self, title: str, guide: str) -> None:
        naming = row_of(caption("Your &name:", self.name), self.name)
        note = plain_label("Under the same name, you go on where you stopped.", muted=True)
        self._welcome.setLayout(column_of(plain_label(guide), naming, note, spacing=18))
        self._asking.setLayout(self.form)
        content = QWidget()
        content.setLayout(stages := column_of(self._welcome, self._asking, self.closing_words))
        stages.addStretch()
        scroller = QScrollArea(widgetResizable=True)  # For large text on a small screen.
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(content)
        heading = title_label(title)
        top = row_of(heading, self.counter, stretched=heading)
        buttons = row_of(self.stop_button)
        for widget in (self.back_button, self.skip_button, self.next_button):
            buttons.addWidget(widget)
        parts = (top, scroller, self.hint, self._keys, buttons)
        self.setLayout(column_of(*parts, stretched=scroller, margins=(28, 20, 28, 18), spacing=10))
        self.next_button.setDefault(True)

    def _advance(self) -> None:
        if self._place < 0:
            self._start()
        elif self.topic_id is None:
            self.accept()
        elif self._save():
            self._go_to(self._place + 1)
        elif not self.hint.text():
            self.hint.setText("Choose an answer first, or skip this one with Page Down.")

    def _start(self) -> None:
        try:
            self.rater = rater_name(self.name.text(), self.session.read(raters))
        except CuratorError:
            self.hint.setText("Type your name first, so that your answers are kept as yours.")
            return
        preferences().setValue("rater", self.rater)
        self._order, answered = self.topics_to_ask()
        self._answered = set(self._order).intersection(answered)
        waiting = (place for place, id in enumerate(self._order) if id not in self._answered)
        self._go_to(next(waiting, len(self._order)))

    def _move(self, by: int) -> None:
        """Leave the question, and keep its answer.

        If the answer cannot be kept, the first press only says why, and the second leaves it.
        """
        was_told = bool(self.hint.text())
        if self.topic_id is not None:
            self._save()
        if was_told or not self.hint.text():
            self._go_to(self._place + by)

    def _save(self) -> bool:
        """Whether the answer is in the project. `hint` says why not, unless there is none."""
        assert self.topic_id is not None
        self.hint.clear()
        try:
            saved = self.save_answer(self.topic_id)
        except CuratorError as error:
            self.hint.setText(str(error))
            return False
        if saved:
            self._answered.add(self.topic_id)
        return saved

    def _go_to(self, place: int) -> None:
        self._place = place
        self.hint.clear()
        self._show_place()
        if self.topic_id is None:
            self.next_button.setFocus()
        else:
            self.show_question(self.topic_id)

    def _show_place(self) -> None:
        asking, total = self.topic_id is not None, len(self._order)
        ended = self._place >= total
        self._welcome.setVisible(self._place < 0)
        for widget in (self._asking, self._keys, self.counter, self.skip_button):
            widget.setVisible(asking)
        self.skip_button.setEnabled(asking)
        self.back_button.setVisible(self._place >= 0)
        self.back_button.setEnabled(self._place > 0)
        self.stop_button.setVisible(not ended)
        self.stop_button.setText("Stop for now" if asking else "Cancel")
        self.next_button.setText("Next" if asking else "Finish" if ended else "Start")
        self.counter.setText(f"{self._place + 1:,} of {total:,}")
        self.closing_words.setVisible(ended)
        if ended:
            text = (
                f"Thank you, {self.rater}. You have answered {len(self._answered):,} of "
                f"{counted(total, 'question')}, and your answers are saved."
            )
            if self.session.read(questionnaire_of):
                text += f"\n\nSend this file back to whoever asked you:\n{self.session.path}"
            self.closing_words.setText(text)

    def topics_to_ask(self) -> tuple[Sequence[str], Collection[str]]:
        """The ids in the order for `rater`, and those that the rater has answered."""
        raise NotImplementedError

    def show_question(self, topic_id: str) -> None:
        raise NotImplementedError

    def save_answer(self, topic_id: str) -> bool:
        """False if nothing is chosen. Raises `CuratorError` if the answer cannot be kept."""
        raise NotImplementedError
