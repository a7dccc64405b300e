"""The stores that this user has, and which of them suits a model."""

import re
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from curator.errors import FileError, explained
from curator.io.folders import data_folder
from curator.progress import Progress
from curator.reference.schema import SUFFIX
from curator.reference.store import SourceInfo, Store, StoreInfo
from curator.reference.writer import sole_writer

_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


@dataclass(frozen=True)
class ListedStore:
    """A store as a list shows it. One that cannot be opened has a `problem` and no `info`."""

    path: Path
    size: int = 0
    info: StoreInfo | None = None
    sources: tuple[SourceInfo, ...] = ()
    problem: str = ""

    @property
    def unfinished(self) -> list[Path]:
        return [source.path for source in self.sources if source.waiting]


def stores_folder() -> Path:
    with explained("The folder of references"):
        return data_folder("stores").resolve()


def list_stores(elsewhere: Iterable[Path] = ()) -> list[ListedStore]:
    """The stores in the user's folder and those named, by name."""
    paths = {path.resolve() for path in (*stores_folder().glob(f"*{SUFFIX}"), *elsewhere)}
    return [describe(path) for path in sorted(paths, key=lambda p: (p.stem.casefold(), p))]


def describe(path: Path) -> ListedStore:
    try:
        with explained(path), Store.open(path) as store:
            return ListedStore(path, path.stat().st_size, store.info(), tuple(store.sources()))
    except FileError as error:
        return ListedStore(path, problem=error.cause)


def count_known(path: Path, words: Collection[str], progress: Progress) -> int:
    with Store.open(path) as store:
        return len(store.known(words, progress))


def best_store(stores: Sequence[ListedStore], known: Mapping[Path, int]) -> Path | None:
    """The store that knows the most of a model's words; of equals, the largest."""
    ranked = [
        (known[store.path], store.info.words, store.path)
        for store in stores
        if store.info and known.get(store.path)
    ]
    return max(ranked)[-1] if ranked else None


def store_for(source: Path, taken: Collection[Path] = ()) -> Path:
    """The user's store that is named after this source and holds it; else a free path for one."""
    source = source.resolve()
    name = source.name if source.is_dir() else source.name.partition(".")[0]
    name = _UNSAFE_IN_NAMES.sub(" ", name)[:60].strip(". ") or "Reference"
    paths = (stores_folder() / f"{name}{f' {n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(
        path
        for path in paths
        if (not path.exists() and path not in taken)
        or any(held.path == source for held in describe(path).sources)
    )


def delete_store(path: Path) -> None:
    """Refuses while text is being added to it."""
    with sole_writer(path), explained(path):
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        path.unlink(missing_ok=True)


def downloads_folder() -> Path:
    with explained("The folder of downloads"):
        return data_folder("downloads").resolve()


def discard_downloads(sources: Iterable[Path]) -> None:
    """Delete those of the sources that were downloaded only to be indexed."""
    for source in sources:
        with suppress(OSError, FileError):
            if source.parent == downloads_folder():
                shutil.rmtree(source)
