"""The demo: an invented local-history catalogue, its list of subjects, and invented topics.

It is an ordinary project, which `packaging/make_demo.py` makes from the text files beside it.
"""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from curator.advice.advice import Sources
from curator.errors import FileError, explained
from curator.io.folders import RESOURCES, data_folder
from curator.project.paths import free_path
from curator.project.project import Project
from curator.project.schema import SUFFIX
from curator.project.stored_advice import load_sources, save_sources
from curator.topics import Topic, TopicModel

SHIPPED_PROJECT = RESOURCES / "demo" / f"demo{SUFFIX}"
SHIPPED_VOCABULARY = RESOURCES / "demo" / "subjects.vocabulary"

_NAME = "Demo (an invented catalogue)"


def demo_model() -> TopicModel:
    lines = (RESOURCES / "demo" / "topics.txt").read_text("utf-8").splitlines()
    topics = (Topic(str(number), tuple(line.split())) for number, line in enumerate(lines))
    return TopicModel(tuple(topics), "invented topics")


def demo_copy() -> Path:
    """A project of the demo that the user has not worked in. Copies that hold work are kept."""
    with explained("The folder for the demo"):
        folder = data_folder("demo")
        draft = folder / "draft"
        # It is kept apart from the imported ones, so that no real project is offered it.
        vocabulary = folder / SHIPPED_VOCABULARY.name
        if not vocabulary.exists():
            shutil.copyfile(SHIPPED_VOCABULARY, draft).replace(vocabulary)
        if unused := next(filter(_is_unused, sorted(folder.glob(f"*{SUFFIX}"))), None):
            return unused
        with Project.open(shutil.copyfile(SHIPPED_PROJECT, draft)) as copy, copy.file.writing():
            copy.set_fact("created", datetime.now(UTC).isoformat())
            save_sources(copy, Sources(vocabulary=vocabulary))
        return draft.replace(free_path(folder, _NAME))


def _is_unused(path: Path) -> bool:
    """Release 1's copies have no vocabulary, and do not count."""
    try:
        with Project.open(path) as project:
            return not project.history.steps(1) and bool(load_sources(project).vocabulary)
    except FileError:
        return False
