"""The Records menu and its keys."""

from functools import partial
from typing import TYPE_CHECKING

from curator.gui.records import SUGGESTED
from curator.gui.view import Command

if TYPE_CHECKING:
    from curator.gui.records.view import RecordsView


def take_suggestion(key: int, view: "RecordsView") -> None:
    view.side.subjects.take_suggestion(key)


def choose_subject(view: "RecordsView") -> None:
    view.subject.setFocus()
    view.subject.showPopup()


COMMANDS = (
    Command("&Add a Subject…", "A; L", lambda view: view.add_subject()),
    Command("&Remove a Subject…", "X; Del", lambda view: view.remove_subject()),
    *(
        Command(
            f"Suggested Subject &{n}", str(n), partial(take_suggestion, n), "Take a &Suggestion"
        )
        for n in range(1, SUGGESTED + 1)
    ),
    Command(),
    Command("List &One Subject’s Records", "S", choose_subject),
    Command("Go into Its &Tags", "T", lambda view: view.side.subjects.setFocus()),
)
