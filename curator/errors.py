"""The errors a user may see. Each message is a whole, plain statement of the cause."""

import errno
import lzma
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class CuratorError(Exception):
    """Something the user can understand and act on. Any other exception is a bug."""


class FileError(CuratorError):
    """A problem with one file. The message starts with the file's path."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(path, cause)
        self.path = Path(path)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"


class Cancelled(Exception):
    """The user stopped a job. Raised by `Progress`."""


_DISK_FULL = "the disk is full. Free some space and try again."
_READ_ONLY = "it is read-only, or its folder is."
DAMAGED = "the file is damaged."
_SYSTEM_CAUSES = {
    errno.ENOENT: "there is no such file or folder.",
    errno.ENOTDIR: "there is no such file or folder.",
    errno.EISDIR: "this is a folder, and a file is needed.",
    errno.EACCES: "permission was denied, or another program has the file open.",
    errno.EROFS: _READ_ONLY,
    errno.ENOSPC: _DISK_FULL,
    errno.EDQUOT: _DISK_FULL,
    errno.EFBIG: "the disk is full, or takes no file this large.",
}
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _DISK_FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_READONLY_DBMOVED: "the file was moved or deleted while it was open.",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check that its folder exists and is writable.",
    sqlite3.SQLITE_BUSY: "another program is writing to it. Try again when that has finished.",
    sqlite3.SQLITE_IOERR: "the disk failed to read or write it. It may be full or disconnected.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}


@contextmanager
def explained(path: Path | str) -> Iterator[None]:
    """Turn the faults of disks, archives and databases into a `FileError` about `path`."""
    try:
        yield
    except (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise FileError(path, "the archive is cut short or damaged.") from error
    except UnicodeError as error:
        cause = "its text encoding is damaged or mixed. Save it again as UTF-8."
        raise FileError(path, cause) from error
    except OSError as error:
        # gzip and bz2 report bad data as an OSError without a number.
        cause = _SYSTEM_CAUSES.get(error.errno or 0, f"{error.strerror or error}.")
        if str(error.strerror).startswith("No usable temporary"):  # tempfile could write nowhere.
            cause = _DISK_FULL
        raise FileError(path, cause) from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0)
        known = _SQLITE_CAUSES.get(code) or _SQLITE_CAUSES.get(code & 0xFF)
        if known is None:
            raise
        raise FileError(path, known) from error
