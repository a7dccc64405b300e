"""The Records menu and its keys."""

from operator import methodcaller

from curator.gui.view import Command

SUGGESTED = 5
"""How many subjects are suggested for a record."""

COMMANDS = (
    Command("&Add a Subject…", "A; L", lambda view: view.ask_what_to_add()),
    Command("&Remove a Subject…", "X; Del", lambda view: view.ask_what_to_remove()),
    *(
        Command(f"Suggested Subject &{n}", str(n), methodcaller("take", n), "Take a &Suggestion")
        for n in range(1, SUGGESTED + 1)
    ),
    Command(),
    Command("List &One Subject’s Records", "S", lambda view: view.choose_subject()),
    Command("Go into Its &Tags", "T", lambda view: view.side.subjects.setFocus()),
)
