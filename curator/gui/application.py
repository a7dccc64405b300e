"""Starting and ending the window, and reporting unexpected errors."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QObject,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from curator import __version__
from curator.errors import CuratorError
from curator.gui import appearance
from curator.gui.jobs import run_job, stop_jobs
from curator.gui.messages import show_message
from curator.gui.view import AFTER_THE_PANES_MS
from curator.gui.widgets import after_painting
from curator.gui.window import MainWindow, upgrade_vocabularies
from curator.io.folders import RESOURCES
from curator.io.qt_libraries import MISSING

APP_ID = "org.topiccurator.TopicCurator"
_BUG_BOX = "bug"


def run_window(files: Sequence[Path]) -> int:
    """Show the window until the user quits, and return the exit status."""
    # Let a signal end the program at once. Every decision is saved already, and Python's own
    # handler would not run until Qt next called into Python.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    application = make_application()
    sys.excepthook = report_bug
    window = MainWindow()
    sys.excepthook = partial(report_uncaught, window)
    window.show()
    if sys.platform == "darwin":
        application.installEventFilter(_Finder(window))
    if files:
        window.open_files(files)
    window.indexing.resume_unfinished()
    after_painting(window, partial(run_job, window, upgrade_vocabularies), AFTER_THE_PANES_MS)
    shorten_collections()
    status = application.exec()
    stop_jobs()
    window.safekeeping.back_up_last()
    return status


def report_uncaught(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Report an uncaught error. A damaged file or a lost disk is explained, and is no bug."""
    if isinstance(error, CuratorError):
        # Queued, since no dialog may open in the midst of painting.
        QTimer.singleShot(0, window, partial(window.report_failure, error))
    else:
        report_bug(kind, error, trace)


def shorten_collections() -> None:
    """Keep garbage collections short, since a full one stalls the window for 200 ms."""
    gc.freeze()
    gc.set_threshold(10_000, 5, 1000)
    gc.enable()


def report_bug(
    _kind: type[BaseException], error: BaseException, _trace: TracebackType | None
) -> None:
    """Log the error and say so. A fault that recurs opens no second dialog."""
    from curator.io.error_log import log_bug

    log = log_bug(error)
    if any(w.objectName() == _BUG_BOX and w.isVisible() for w in QApplication.topLevelWidgets()):
        return
    box = show_message(
        None,
        "Something unexpected went wrong. Every decision that you made before it is saved.",
        "You can go on working."
        + (f" If you report this, please send the file {log}" if log else ""),
        QMessageBox.Icon.Critical,
        "".join(traceback.format_exception(error)),
    )
    box.setObjectName(_BUG_BOX)


def make_application() -> QApplication:
    qInstallMessageHandler(_explain_failed_start)
    application = QApplication(["topic-curator", "-style", "fusion"])
    qInstallMessageHandler(None)
    application.setApplicationName("Topic Curator")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName(APP_ID)
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    appearance.apply()
    application.styleHints().colorSchemeChanged.connect(lambda: appearance.apply())
    return application


def _explain_failed_start(kind: QtMsgType, _context: QMessageLogContext, _text: str) -> None:
    """Say plainly why Qt cannot start. Left alone, it aborts with a page about plug-ins."""
    if kind == QtMsgType.QtFatalMsg:
        print(f"Error: the window cannot reach the display. {MISSING}", file=sys.stderr, flush=True)
        os._exit(1)


class _Finder(QObject):
    """macOS names a double-clicked file in an event, not on the command line."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.open_files([Path(event.file())])
        return isinstance(event, QFileOpenEvent)
