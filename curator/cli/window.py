"""The commands that open the window. Nothing else on the command line imports Qt."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from curator.cli import console
from curator.cli.console import FILE
from curator.errors import CuratorError, explained
from curator.io.qt_libraries import MISSING

_NO_DISPLAY = "There is no display to open the window on"


@click.command("open", hidden=True)
@click.argument("files", metavar="[FILE]...", type=FILE, nargs=-1)
def open_window(files: tuple[Path, ...] = ()) -> int:
    """Open the window on a project, a model or records."""
    for file in files:
        with explained(file):
            file.stat()
    if not _has_display():
        raise CuratorError(f"{_NO_DISPLAY}. “curator --help” lists the commands that need none.")
    return _show(files)


@click.command()
def demo() -> int:
    """Open a copy of the demo, an invented catalogue."""
    from curator.project.demo import demo_copy, demo_model

    if _has_display():
        return _show([demo_copy()])
    from curator.advice.advice import Sources
    from curator.cli.scoring import print_advice

    console.tell(f"{_NO_DISPLAY}, so here are the demo’s topics. Its catalogue is invented.")
    print_advice(demo_model(), Sources(), "table")
    return 0


def _has_display() -> bool:
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, variables))


def _show(files: Sequence[Path]) -> int:
    gc.disable()  # Until the window is up.
    try:
        from curator.gui.application import run_window
    except ImportError as error:
        raise CuratorError(f"The window cannot start ({error}). {MISSING}") from error
    return run_window(files)


COMMANDS = (open_window, demo)
