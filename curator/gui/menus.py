"""The menus. Every action of the window is here or in its view's `commands`, with its keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from curator.gui import appearance, dialogs
from curator.gui.check import commands as check
from curator.gui.preferences import recent_projects
from curator.gui.records import commands as records
from curator.gui.studies.menu import StudiesMenu
from curator.gui.subjects import commands as subjects
from curator.gui.topics import commands as topics
from curator.gui.view import Command
from curator.gui.widgets import literal
from curator.gui.workspace import VIEWS, Workspace

if TYPE_CHECKING:
    from curator.gui.window import MainWindow

_STEP_NAME_LENGTH = 60
_VIEW_MENUS: dict[str, tuple[str, Sequence[Command]]] = {
    "Topics": ("&Review", topics.COMMANDS),
    "Subjects": ("Su&bjects", subjects.COMMANDS),
    "Check": ("&Check", check.COMMANDS),
    "Records": ("&Records", records.COMMANDS),
}


class Menus(QObject):
    """Only the open view's menu is shown, so each view has the single keys to itself."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._needing_project: list[QAction] = []
        self._of_view: dict[str, list[QAction]] = {}
        self.actions: dict[str, QAction] = {}
        """By their first text, without '&' or '…'."""
        self.studies = StudiesMenu(window)
        self.studies.open_project.connect(window.open_project)
        self.all = [
            self._file(QMenu("&File", window)),
            self._edit(QMenu("&Edit", window)),
            *(self._of_one_view(name) for name in VIEWS),
            self._reference(QMenu("Refere&nce", window)),
            self.studies,
            self._view(QMenu("&View", window)),
            self._help(QMenu("&Help", window)),
        ]
        for menu in self.all:
            window.menuBar().addMenu(menu)
        self.follow(None)

    def follow(self, workspace: Workspace | None) -> None:
        for action in self._needing_project:
            action.setEnabled(workspace is not None)
        if workspace:
            workspace.session.changed.connect(self._name_steps)
            workspace.view_changed.connect(self._show_view_menu)
            workspace.split_wanted.connect(partial(dialogs.find_more_topics, workspace))
            workspace.action_wanted.connect(lambda name: self.actions[name].trigger())
            self.studies.show_topic.connect(workspace.show_topic)
        # A model that was trained here has its records, and no doc-topics file.
        is_trained = bool(workspace and workspace.session.read(lambda p: p.fact("training")))
        self.actions["Add Doc-Topics or Records"].setVisible(not is_trained)
        self._name_steps()
        self._show_view_menu()
        self.studies.set_session(workspace.session if workspace else None)

    def _file(self, menu: QMenu) -> QMenu:
        window = self._window
        add, in_project = partial(self._add, menu), partial(self._add_for_project, menu)
        add("&Open…", "Ctrl+O", partial(dialogs.open_files, window))
        add("Open a &Folder…", "Ctrl+Shift+O", partial(dialogs.open_folder, window))
        recent = menu.addMenu("Open &Recent")
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        add("&Train a Model on Records…", "Ctrl+N", partial(dialogs.train, window))
        add("Open the &Demo", "Ctrl+D", window.open_demo)
        menu.addSeparator()
        in_project("&Update from the Catalogue…", "Ctrl+U", dialogs.update)
        in_project("Find &More Topics…", "Ctrl+Shift+N", dialogs.find_more_topics)
        in_project("&Add Doc-Topics or Records…", "Ctrl+I", dialogs.add_files)
        in_project("&Export…", "Ctrl+E", dialogs.export)
        in_project("Save the &Picture…", "Ctrl+P", Workspace.save_picture)
        menu.addSeparator()
        in_project("&Save a Copy…", "Ctrl+Shift+S", lambda _: dialogs.save_copy(window))
        in_project(
            "Restore a &Backup…", "Ctrl+B", lambda w: dialogs.restore(window, w.session.path)
        )
        in_project("About This Pro&ject", "Alt+Return", dialogs.about_project)
        in_project("&Close", "Ctrl+W", lambda _: window.close_project())
        add("&Quit", "Ctrl+Q", window.close).setMenuRole(QAction.MenuRole.QuitRole)
        return menu

    def _edit(self, menu: QMenu) -> QMenu:
        add = partial(self._add_for_project, menu)
        add("&Undo", "Ctrl+Z", lambda workspace: workspace.session.undo())
        add("&Redo", "Ctrl+Shift+Z; Ctrl+Y", lambda workspace: workspace.session.redo())
        menu.addSeparator()
        add("&Find", "Ctrl+F", Workspace.find_text)
        add("Select &All", "Ctrl+A", Workspace.select_all)
        menu.addSeparator()
        add("&Tag Settings…", "Ctrl+T", dialogs.tag_settings)
        return menu

    def _of_one_view(self, name: str) -> QMenu:
        title, commands = _VIEW_MENUS[name]
        menu = QMenu(title, self._window)
        submenus = {"": menu}
        self._of_view[name] = [menu.menuAction()]
        for command in commands:
            if command.submenu not in submenus:
                submenus[command.submenu] = menu.addMenu(command.submenu)
            if command.act is None:
                menu.addSeparator()
            else:
                act = partial(self._on_view, command.act)
                action = self._add(submenus[command.submenu], command.text, command.keys, act)
                action.setAutoRepeat(command.repeats)
                self._of_view[name].append(action)
        return menu

    def _reference(self, menu: QMenu) -> QMenu:
        window = self._window
        add, in_project = partial(self._add, menu), partial(self._add_for_project, menu)
        add("&References…", "Ctrl+R", partial(dialogs.references, window))
        in_project("&Index a Folder of Text…", "Ctrl+Shift+I", lambda _: dialogs.index(window))
        add("&Vocabularies…", "Ctrl+L", partial(dialogs.vocabularies, window))
        menu.addSeparator()
        in_project("&Advice and Language Model…", "Ctrl+,", dialogs.advice_settings)
        in_project("&Score Again", "F5", Workspace.score_again)
        return menu

    def _view(self, menu: QMenu) -> QMenu:
        add, in_project = partial(self._add, menu), partial(self._add_for_project, menu)
        for number, name in enumerate(VIEWS, 1):
            in_project(name, f"Ctrl+{number}", partial(Workspace.show_view, name=name))
        in_project("&Go to the Next Step", "Ctrl+G", Workspace.take_next_step)
        in_project("Go to the &Notice", "F6", lambda workspace: workspace.offers.visit())
        menu.addSeparator()
        in_project("Next &Filter", "F", partial(Workspace.step_filter, by=1))
        in_project("&Previous Filter", "Shift+F", partial(Workspace.step_filter, by=-1))
        menu.addSeparator()
        add("&Larger Text", "Ctrl++; Ctrl+=", partial(appearance.resize_text, 1))
        add("&Smaller Text", "Ctrl+-", partial(appearance.resize_text, -1))
        add("&Usual Text", "Ctrl+0", partial(appearance.resize_text, 0))
        themes, group = menu.addMenu("&Theme"), QActionGroup(menu)
        for number, (name, text) in enumerate(appearance.THEMES.items(), 7):
            choose = partial(appearance.choose_theme, name)
            choice = group.addAction(self._add(themes, text, f"Ctrl+{number}", choose))
            choice.setCheckable(True)
            choice.setChecked(name == appearance.theme())
            choice.setData(f"Theme: {text}")
        return menu

    def _help(self, menu: QMenu) -> QMenu:
        add, window = partial(self._add, menu), self._window
        add("&Manual", "F1", partial(dialogs.manual, window))
        add("&Keyboard Shortcuts", "Ctrl+/", partial(dialogs.key_sheet, window))
        about = add("&About Topic Curator", "Ctrl+F1", partial(dialogs.about, window))
        about.setMenuRole(QAction.MenuRole.AboutRole)
        return menu

    def _add(self, menu: QMenu, text: str, keys: str, act: Callable[[], object]) -> QAction:
        """The action's data is its name on the sheet of keys."""
        name = text.replace("&", "").rstrip("…")
        self.actions[name] = action = menu.addAction(text)
        action.setData(name)
        action.setShortcuts(QKeySequence.listFromString(keys))
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: act())
        return action

    def _add_for_project(
        self, menu: QMenu, text: str, keys: str, act: Callable[[Workspace], object]
    ) -> None:
        def run() -> None:
            if workspace := self._window.workspace:
                workspace.save_typing()
                act(workspace)

        self._needing_project.append(self._add(menu, text, keys, run))

    def _on_view(self, act: Callable[[Any], object]) -> None:
        if self._window.workspace:
            act(self._window.workspace.view)

    def _show_view_menu(self) -> None:
        open_view = self._window.workspace.view_name if self._window.workspace else ""
        for name, (title, *actions) in self._of_view.items():
            title.setVisible(name == (open_view or "Topics"))
            for action in actions:
                action.setEnabled(name == open_view)

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for number, path in enumerate(recent_projects(), 1):
            action = menu.addAction(f"&{number}  {literal(path.stem)}")
            action.triggered.connect(lambda _, path=path: self._window.open_project(path))
        if menu.isEmpty():
            menu.addAction("No recent projects").setEnabled(False)

    def _name_steps(self) -> None:
        names: tuple[str | None, str | None] = (None, None)
        if session := self._window.session:
            names = session.read(lambda p: (p.history.undo_name(), p.history.redo_name()))
        for verb, name in zip(("Undo", "Redo"), names, strict=True):
            step = f": {literal(name[:_STEP_NAME_LENGTH])}" if name else ""
            self.actions[verb].setText(f"&{verb}{step}")
            self.actions[verb].setEnabled(name is not None)
