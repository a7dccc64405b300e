"""How quickly the window starts, and how quickly each view answers on a large catalogue.

    python -m benchmarks.window [--records 580000] [--only launch|views] [--keep PROJECT]

Run it under a display (xvfb-run will do); otherwise it draws offscreen. The project is trained on
the titles of `benchmarks.project`, and a hundred topics are approved. Each action is timed from
the key press until the window is painted again, while the work that it starts runs behind it.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

from benchmarks.measure import CURATOR, longest_stall

_EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        os._exit(0)
application = QApplication([])
window = Window()
window.show()
application.exec()
"""
# The real program, ended once a table is painted and shows this much.
_DEMO = """
import gc, os, sys
gc.disable()  # As the program does while it imports the window.
import curator.cli.program, curator.project.demo  # Before Qt, as in the program.
from curator.gui.topics.topic_table import ListTable, TopicTable
paint = {kind}.paintEvent
def paint_and_leave(table, event):
    paint(table, event)
    if {condition}:
        os._exit(0)
{kind}.paintEvent = paint_and_leave
from curator.cli import main
sys.argv[1:] = ["demo"]
main()
"""
_LABELLED = {
    "kind": "TopicTable",
    "condition": "any(row.label.endswith('?') for row in table.rows.by_id.values())",
}
_WITH_RECORDS = {"kind": "ListTable", "condition": "not isinstance(table, TopicTable)"}
_WITHOUT_ADVICE = """
from curator.project.demo import Project, demo_copy
with Project.open(demo_copy()) as project, project.file.writing() as db:
    db.execute("DELETE FROM advice")
"""
# Each has what is done beforehand, and what is awaited.
_LAUNCHES = {
    "ranked and labelled, from the advice stored in it (target 3 times)": ("", _LABELLED),
    "the same, with the first topic's records listed too": ("", _WITH_RECORDS),
    "ranked and labelled, with the advice worked out afresh": (_WITHOUT_ADVICE, _LABELLED),
}
_REPEATS = 9


def launch() -> None:
    def seconds(script: str, beforehand: str = "") -> float:
        with tempfile.TemporaryDirectory() as home:
            run = partial(subprocess.run, env={**os.environ, "CURATOR_HOME": home}, check=True)
            if beforehand:
                run([sys.executable, "-c", beforehand])
            began = time.perf_counter()
            run([sys.executable, "-c", script])
            return time.perf_counter() - began

    scripts = [(_EMPTY_WINDOW, "")]
    scripts += [(_DEMO.format(**awaited), beforehand) for beforehand, awaited in _LAUNCHES.values()]
    rounds = [[seconds(*script) for script in scripts] for _ in range(_REPEATS)]
    empty, *launches = map(statistics.median, zip(*rounds, strict=True))
    print(f"An empty PySide6 window: {empty:.2f} s. The demo's first launch:")
    for name, taken in zip(_LAUNCHES, launches, strict=True):
        print(f"  {name}: {taken:.2f} s, {taken / empty:.1f} times")


def make_project(path: Path, count: int) -> None:
    import curator
    from benchmarks.project import APPROVED, titles, write_records

    records = write_records(path.with_suffix(".csv"), range(count), titles())
    subprocess.run([*CURATOR, "train", path, "--records", records], check=True)
    with curator.open_project(path) as project:
        for topic in [t for t in project.topics() if t.labels and not t.junk][:APPROVED]:
            project.approve(topic.id, topic.labels[0].text)


class Stopwatch:
    """Works a window, and prints how long it takes to answer."""

    def __init__(self, application, window):
        self.application, self.window = application, window

    def press(self, keys: str) -> None:
        from PySide6.QtGui import QKeySequence
        from PySide6.QtTest import QTest

        QTest.keySequence(self.application.focusWidget() or self.window, QKeySequence(keys))

    def keys(self, name: str, *keys: str) -> None:
        self.time(name, *(partial(self.press, each) for each in keys))

    def time(self, name: str, *acts: Callable[[], object], rounds=24, before=lambda: None) -> None:
        """Between actions the events run on, so the arrival of their results counts as a stall."""
        clock, cpu, stalls = [], [], []
        for act in acts * max(1, rounds // len(acts)):
            before()
            began, used = time.perf_counter(), time.thread_time()
            act()
            self.application.processEvents()
            clock.append(1000 * (time.perf_counter() - began))
            cpu.append(1000 * (time.thread_time() - used))
            stalls.append(self.pause(0.15))
        stalls.append(self.settle())
        print(
            f"  {name}: median {statistics.median(clock):.0f} ms, slowest {max(clock):.0f}; "
            f"by CPU time {statistics.median(cpu):.0f} and {max(cpu):.0f}; "
            f"longest stall after {max(stalls):.0f}",
            flush=True,
        )

    def pause(self, seconds: float) -> float:
        end = time.perf_counter() + seconds
        return longest_stall(lambda: time.perf_counter() > end)

    def settle(self) -> float:
        from curator.gui.jobs import jobs_running

        return longest_stall(lambda: self.window.workspace.tally.is_current and not jobs_running())


def views(path: Path) -> None:
    from PySide6.QtTest import QTest

    from curator.gui.application import make_application, shorten_collections
    from curator.gui.jobs import stop_jobs
    from curator.gui.window import MainWindow

    application, window = make_application(), MainWindow()
    window.resize(1366, 740)
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    watch, began = Stopwatch(application, window), time.perf_counter()
    window.open_project(path)
    shorten_collections()
    application.processEvents()
    workspace, shown = window.workspace, time.perf_counter() - began
    stall = watch.settle()
    print(f"{len(workspace.session.catalogue):,} records, {len(workspace.session.topics)} topics")
    print(f"Open in {shown:.1f} s, and tags learnt in {time.perf_counter() - began:.0f} s,")
    print(f"with a longest stall of {stall:.0f} ms. Actions (target 50 ms):")
    for name, measure in VIEWS.items():
        print(name)
        watch.time("first opened", partial(workspace.show_view, name), rounds=1)
        measure(watch, workspace.view)
    watch.keys("from view to view", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4")
    print(f"Memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    window.close()
    stop_jobs()


def searches(view, *texts: str) -> list[Callable[[], object]]:
    return [partial(view.filters.search.setText, text) for text in (*texts, "")]


def topics(watch: Stopwatch, view) -> None:
    for pane in ("Word links", "Concepts", "Overview", "Records"):
        view.panes.open(pane)
        watch.keys(f"next topic, with {pane} open", "Down")
    watch.keys("sort", "Ctrl+Shift+Right", "Ctrl+Shift+Left")
    watch.time("search", *searches(view, "a", "art"))
    watch.keys("filter", "F", "Shift+F")
    watch.keys("label, approve, junk, undo", "1", "Return", "J", "Ctrl+Z")


def subjects(watch: Stopwatch, view) -> None:
    for index, pane in ((2, "Coverage"), (0, "Records")):
        view.tabs.setCurrentIndex(index)
        watch.keys(f"next subject, with {pane} open", "Down")
    watch.time("search", *searches(view, "a", "art"))
    view.records.setFocus()
    watch.keys("untick a record", "Space", "Down")
    view.filters.choose("Proposed")
    watch.settle()
    view.setFocus()
    watch.keys("next proposal, accept, reject", "Down", "Return", "X")


def check(watch: Stopwatch, view) -> None:
    waits = []

    def read_card() -> None:
        began = time.perf_counter()
        if view.cards.current is None:
            longest_stall(lambda: view.cards.current is not None)
        waits.append(1000 * (time.perf_counter() - began))
        watch.pause(1)

    watch.time("yes, no", *(partial(watch.press, key) for key in "YN"), before=read_card)
    print(f"  at an answer a second, the longest wait for a question: {max(waits):.0f} ms")
    watch.keys("answer and go back", "Y", "Backspace")
    watch.keys("show a page, confirm it", "P", "Return", "P")


def records(watch: Stopwatch, view) -> None:
    watch.keys("next record, next page, ends", "Down", "PgDown", "End", "Home")
    watch.time("search", *searches(view, "a", "art", "art hist"))
    for text in ("a", "art hist"):
        began = time.perf_counter()
        view.filters.search.setText(text)
        longest_stall(lambda: not view.is_searching)
        print(f"  “{text}” is listed {1000 * (time.perf_counter() - began):.0f} ms after the key")
    view.filters.search.clear()
    watch.settle()
    watch.keys("filter", "F")
    watch.time("by subject", *(partial(view.subject.setCurrentIndex, n) for n in (1, 2, 3, 0)))
    watch.keys("select all", "Ctrl+A", "Home")
    view.subject.setCurrentIndex(1)
    watch.settle()
    view.side.subjects.setFocus()
    watch.keys("tick a subject", "Space")


VIEWS = {"Topics": topics, "Subjects": subjects, "Check": check, "Records": records}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--records", type=int, default=580_000)
    parser.add_argument("--only", choices=["launch", "views"])
    parser.add_argument("--keep", type=Path, help="make the project here, or use the one there")
    parser.add_argument("--make", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.make:
        make_project(given.make, given.records)
        return
    if not os.environ.get("DISPLAY") and sys.platform == "linux":
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if given.only != "views":
        launch()
    if given.only != "launch":
        with tempfile.TemporaryDirectory() as home:
            os.environ["CURATOR_HOME"] = home
            path = given.keep or Path(home, "large.curator")
            if not path.exists():
                # Made by another process, so that this one's memory is the window's alone.
                maker = [sys.executable, "-m", "benchmarks.window", *sys.argv[1:], "--make", path]
                subprocess.run(maker, check=True)
            views(Path(shutil.copy(path, Path(home, "copy.curator"))))


if __name__ == "__main__":
    main()
