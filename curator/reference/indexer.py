"""Creating, resuming and extending a store."""

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from curator.errors import FileError
from curator.io.processes import in_children, spare_cores
from curator.progress import Progress
from curator.reference.finding import FoundFile, examples_of_kinds, find_files
from curator.reference.worker import CHANGED, Bookmark, BytesRead, Checkpoint, index_files
from curator.reference.writer import StoreWriter, sole_writer
from curator.strings import counted, listed

SEGMENT_WORDS = 5_000_000
"""Window numbers have 23 bits, which must hold this, one more batch and the widest window."""

# Less text than this is indexed faster than a process starts, and cannot stall the window.
_BYTES_WORTH_A_PROCESS = 500_000
_Job = Callable[[list[Bookmark]], Iterator[BytesRead | Checkpoint]]


@dataclass(frozen=True)
class IndexReport:
    store: Path
    files: int
    """How many files this run added words from."""
    added: int
    """The words that it added."""
    words: int
    """All the words in the store."""
    failed: tuple[FileError, ...]
    """Files that could not be read to their end. What came before the fault is indexed."""
    changed: tuple[Path, ...]
    """Files that differ from when they were indexed, and were not read again."""
    skipped: tuple[FileError, ...]
    """Files in folders that hold no text."""
    encodings: Mapping[str, int]
    """How many files were read in each encoding other than UTF-8."""

    def __str__(self) -> str:
        news = f"Added {counted(self.added, 'word')} from {counted(self.files, 'file')}."
        parts = [
            news if self.added else "Nothing new to add.",
            f"{self.store.name} holds {counted(self.words, 'word')}.",
        ]
        for files, fate in (
            (self.failed, "could not be read"),
            (self.changed, "changed after being indexed"),
            (self.skipped, "held no text"),
        ):
            if files:
                parts.append(f"{counted(len(files), 'file')} {fate}.")
        parts += [f"Read {counted(n, 'file')} as {name}." for name, n in self.encodings.items()]
        return " ".join(parts)


def index(
    store: Path,
    sources: Sequence[Path],
    progress: Progress | None = None,
    *,
    column: str | None = None,
    encoding: str | None = None,
    on_growth: Callable[[], object] = lambda: None,
) -> IndexReport:
    """Add whatever the store lacks of these files and folders. `column` applies to tables.

    However it is stopped, calling it again ends with the counts of an unbroken run. Each fault in
    a file is a warning, unless no source gives any text: then the first is raised. `on_growth` is
    called whenever more words have been saved.
    """
    progress = progress or Progress()
    path = Path(os.path.realpath(store))
    named = dict.fromkeys(Path(os.path.realpath(source)) for source in sources)
    with sole_writer(path):
        existed, refusal = path.exists(), None
        with StoreWriter.open(path, on_growth) as writer:
            try:
                return _extend(writer, path, list(named), column, encoding, progress)
            except _Refused as error:
                refusal = FileError(error.path, error.cause)
        if not existed:
            with suppress(OSError):
                path.unlink()
        raise refusal


class _Refused(FileError):
    """The sources gave nothing, so a store made for them is not worth keeping."""


def _extend(
    writer: StoreWriter,
    store: Path,
    sources: list[Path],
    column: str | None,
    encoding: str | None,
    progress: Progress,
) -> IndexReport:
    failed: list[FileError] = []
    found: dict[Path, list[FoundFile]] = {source: [] for source in sources}
    for source, files in found.items():
        for item in find_files(source, store, progress):
            files.append(item) if isinstance(item, FoundFile) else failed.append(item)
    are_ngrams = _kind(writer, found, progress)

    by_source, changed = writer.enter(found, column)
    before = {mark.id: mark for marks in by_source.values() for mark in marks}
    job = partial(
        index_files, are_ngrams=are_ngrams, segment_words=SEGMENT_WORDS, encoding=encoding
    )
    after = before | _read(writer, [*before.values()], job, store.stem, progress)

    skipped: list[FileError] = []
    for mark in after.values():
        if mark.problem:
            is_fault = mark.state == "failed" or mark.path in found
            (failed if is_fault else skipped).append(FileError(mark.path, mark.problem))
    empty = [s for s, marks in by_source.items() if not any(after[m.id].words for m in marks)]
    writer.forget_empty(empty)
    faulty = {place for fault in failed for place in (fault.path, *fault.path.parents)}
    failed += [_no_text(source, skipped) for source in empty if source not in faulty]
    if failed and len(empty) == len(sources):
        for fault in failed[1:]:
            progress.warn(str(fault))
        raise _Refused(failed[0].path, failed[0].cause)

    gains = [after[id].words - mark.words for id, mark in before.items()]
    report = IndexReport(
        store=store,
        files=sum(map(bool, gains)),
        added=sum(gains),
        words=writer.words(),
        failed=tuple(failed),
        changed=tuple(changed),
        skipped=tuple(skipped),
        encodings=Counter(mark.encoding for mark in after.values() if mark.encoding),
    )
    _warn(report, progress)
    return report


def _warn(report: IndexReport, progress: Progress) -> None:
    for fault in (*report.failed, *(FileError(path, CHANGED) for path in report.changed)):
        progress.warn(str(fault))
    if report.skipped:
        first, *others = report.skipped
        names = listed([fault.path.name for fault in others])
        progress.warn(f"{first} No text was read from {names} either." if others else str(first))


def _kind(writer: StoreWriter, found: Mapping[Path, list[FoundFile]], progress: Progress) -> bool:
    """Whether the store is to hold n-grams. Refuses to mix them with text."""
    examples = examples_of_kinds((f.path for files in found.values() for f in files), progress)
    held = writer.holds_ngrams()
    kinds = {False: "text", True: "n-grams"}
    advice = "A store holds text or n-grams, never both, so make one for each."
    if held is not None and (not held) in examples:
        cause = f"it holds {kinds[not held]}, and the store holds {kinds[held]}. {advice}"
        raise _Refused(examples[not held], cause)
    if len(examples) > 1:
        cause = f"it holds n-grams, and {examples[False]} holds text. {advice}"
        raise _Refused(examples[True], cause)
    return True in examples if held is None else held


def _no_text(source: Path, skipped: Sequence[FileError]) -> FileError:
    reasons = (f" {f.path.name}: {f.cause}" for f in skipped if f.path.is_relative_to(source))
    return FileError(source, f"there is no text in it.{next(reasons, '')}")


def _read(
    writer: StoreWriter, files: list[Bookmark], job: _Job, name: str, progress: Progress
) -> dict[int, Bookmark]:
    """Index the files that are waiting, and return their new bookmarks."""
    waiting = [file for file in files if file.state == "waiting"]
    activity, total = f"Indexing {name}", sum(file.size for file in files)
    done = float(total - sum(file.size for file in waiting))
    marks: dict[int, Bookmark] = {}
    progress.update(activity, done, total)
    with closing(_messages(waiting, job, progress)) as messages:
        for message in messages:
            if isinstance(message, Checkpoint):
                writer.save(message)
                marks |= {mark.id: mark for mark in message.bookmarks}
            else:
                done += message.bytes
                for warning in message.warnings:
                    progress.warn(warning)
            progress.update(activity, done, total)
    return marks


def _messages(
    files: list[Bookmark], job: _Job, progress: Progress
) -> Generator[BytesRead | Checkpoint, None, None]:
    if sum(file.size for file in files) < _BYTES_WORTH_A_PROCESS:
        yield from job(files)
    else:
        shares = _share_out(files, spare_cores())
        yield from in_children([partial(job, share) for share in shares], progress)


def _share_out(files: list[Bookmark], count: int) -> list[list[Bookmark]]:
    """Shares of about equal bytes, each in the files' own order."""
    shares: list[list[Bookmark]] = [[] for _ in range(count)]
    loads = [0] * count
    for file in sorted(files, key=lambda file: -file.size):
        lightest = loads.index(min(loads))
        shares[lightest].append(file)
        loads[lightest] += file.size
    return [sorted(share, key=lambda file: file.id) for share in shares if share]
