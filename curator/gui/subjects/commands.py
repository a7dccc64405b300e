"""The Subjects menu and its keys."""

from operator import methodcaller

from curator.gui.view import Command

PANES = ("Records", "Broader and narrower", "Coverage")

COMMANDS = (
    Command("&Accept and Go On", "A; Ctrl+Return", lambda view: view.accept()),
    Command("Re&ject and Go On", "X; J", lambda view: view.reject()),
    Command("&Reopen", "R", lambda view: view.reopen()),
    Command("Rename or &Merge…", "L; F2", lambda view: view.ask_to_rename()),
    Command("&New Subject…", "N", lambda view: view.ask_for_new()),
    Command(),
    Command("&Check Its Doubtful Tags", "C", lambda view: view.check_tags()),
    Command("&Search Its Records", "S", lambda view: view.search_records()),
    Command("Show Its &Topic", "T", lambda view: view.show_topic()),
    Command(),
    Command("S&ort the Subjects", "Ctrl+Shift+Right", lambda view: view.table.sort_by_next()),
    *(Command(name, f"Alt+{n + 1}", methodcaller("visit_pane", n)) for n, name in enumerate(PANES)),
)
