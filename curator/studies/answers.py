"""What ratings and intrusion tests share: raters' names and a repeatable shuffle."""

import hashlib
from collections.abc import Iterable

from curator.errors import CuratorError
from curator.io.database import reading
from curator.project.project import Project
from curator.strings import fold

MAX_NAME_LENGTH = 100


def raters(project: Project) -> list[str]:
    """Everyone who has answered anything in the project."""
    query = "SELECT rater FROM ratings UNION SELECT rater FROM intrusion_answers"
    with reading(project.path):
        return sorted((row[0] for row in project.db.execute(query)), key=fold)


def rater_name(typed: str, known: Iterable[str] = ()) -> str:
    """The name as it is stored: that of a known rater if only case, accents or spacing differ."""
    name = " ".join(typed.split())
    if not name:
        raise CuratorError("The rater’s name is missing.")
    if len(name) > MAX_NAME_LENGTH:
        raise CuratorError(f"A rater’s name can have at most {MAX_NAME_LENGTH} characters.")
    return next((other for other in known if fold(other) == fold(name)), name)


def draw(*seed: object) -> int:
    """A random number that is the same for this seed on every machine and in every version."""
    digest = hashlib.sha256("\n".join(map(str, seed)).encode()).digest()
    return int.from_bytes(digest[:6])


def shuffled(items: Iterable[str], *seed: object) -> list[str]:
    return sorted(items, key=lambda item: draw(*seed, item))
