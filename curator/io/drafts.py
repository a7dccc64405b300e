"""Replacing a file in one step: a draft is written beside it, and then swapped in."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from curator.errors import explained

JOURNALS = ("-journal", "-wal", "-shm")
"""What SQLite adds to a database's name for the files that it keeps beside it."""

# A draft in use has a locked file beside it, with this ending.
_CLAIM = "-curator-lock"
_DATABASE_START = b"SQLite format 3\0"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write instead of `target`. It becomes the target only if the block succeeds.

    Drafts that a killed program left in the same folder are cleared away first.
    """
    from filelock import FileLock

    # A file's name may have 255 bytes, and a character takes up to four.
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
    claim = draft.with_name(draft.name + _CLAIM)
    lock = FileLock(claim, timeout=1)
    with explained(target):
        for other in list(target.parent.glob(f".*.part{_CLAIM}")):
            # The system frees a lock when its holder dies, so this spares every draft in use.
            with suppress(OSError, NotImplementedError), FileLock(other, blocking=False):
                _discard(other)
        claim.touch(exist_ok=False)
        try:
            with suppress(OSError, NotImplementedError):  # Some network shares have no locks.
                lock.acquire()
            draft.touch(exist_ok=False)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
                is_database = written.read(len(_DATABASE_START)) == _DATABASE_START
            if is_database:
                # SQLite would roll an earlier file's journal back into this one.
                for ending in JOURNALS:
                    target.with_name(target.name + ending).unlink(missing_ok=True)
            draft.replace(target)
        finally:
            lock.release()
            _discard(claim)


def _discard(claim: Path) -> None:
    draft = claim.name.removesuffix(_CLAIM)
    for name in (draft, f"{draft}-journal", claim.name):
        with suppress(OSError):
            claim.with_name(name).unlink()
