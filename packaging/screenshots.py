"""Retake the manual's screenshots, from the demo: python packaging/screenshots.py"""

import os
import shutil
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from curator.gui import appearance
from curator.gui.application import make_application
from curator.gui.exporting.dialog import ExportDialog
from curator.gui.jobs import jobs_running, stop_jobs
from curator.gui.training import TrainingDialog
from curator.gui.window import MainWindow
from curator.io.folders import DOCS, RESOURCES
from curator.progress import Progress
from curator.project import decisions
from curator.project.lookup import find_subject
from curator.text.encoder import download_encoder

FOLDER = DOCS / "images"
LABELS = {
    "4": "Railways",
    "7": "Food",
    "9": "Schools",
    "11": "Medicine",
    "15": "Music",
    "17": "Soldiers",
    "18": "Gardens",
    "21": "Crime",
    "23": "Sports",
    "24": "Weather",
    "26": "Painting",
    "27": "Elections",
}
SHOWN_TOPIC = "0"


def wait(milliseconds: int) -> None:
    """`QTest.qWait` would keep the interpreter from the jobs."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle() -> None:
    """One job may start another after a pause."""
    wait(500)
    while jobs_running():
        wait(500)


def shoot(widget: QWidget, name: str) -> None:
    settle()
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    image.save(str(FOLDER / f"{name}.png"))


def shoot_dialog(dialog: QWidget, name: str) -> None:
    dialog.show()
    shoot(dialog, name)
    dialog.close()


def main(home: Path) -> None:
    application = make_application()
    appearance.choose_theme("light")
    window = MainWindow()
    window.resize(1366, 740)
    window.show()
    training = TrainingDialog(
        shutil.copy(RESOURCES / "demo" / "records.csv", home / "records.csv"), window
    )
    training.set_target(Path("Documents", "records.curator"))
    shoot_dialog(training, "training")
    window.open_demo()
    settle()
    workspace = window.workspace
    assert workspace is not None
    topics = workspace.view_named("Topics")
    session = workspace.session
    for topic_id, label in LABELS.items():
        session.do(decisions.decide, [topic_id], "approved", session.read(find_subject, label))
    topics.table.select(SHOWN_TOPIC)
    topics.table.verticalScrollBar().setValue(10)
    shoot(window, "topics")
    for name in ("Subjects", "Check", "Records"):
        workspace.show_view(name)
        shoot(window, name.lower())
    shoot_dialog(ExportDialog(session, window), "export")
    window.close()
    stop_jobs()
    application.quit()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        model = download_encoder(Progress())
        shutil.copytree(model, Path(scratch, model.parent.name, model.name))
        os.environ["CURATOR_HOME"] = scratch
        main(Path(scratch))
