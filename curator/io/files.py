"""Reading users' files as bytes or text."""

import bz2
import codecs
import gzip
import hashlib
import io
import lzma
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

from curator.errors import FileError, explained
from curator.progress import Progress
from curator.strings import size

MAX_SIZE = 20_000_000_000
"""The most bytes read from one file, after unpacking."""

MAX_PACKING = 200
"""How many times its own size a large archive may unpack to. Real text stays under 50."""

ZIP_START = b"PK\3\4"
OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
"""Also that of a newer Office file with a password."""

_ALWAYS_UNPACKED = 200_000_000
_DECOMPRESSORS: dict[re.Pattern[bytes], Callable[[IO[bytes]], Any]] = {
    re.compile(rb"\x1f\x8b"): gzip.open,
    re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)"): bz2.open,
    re.compile(rb"\xfd7zXZ\0"): lzma.open,
}
_BUFFER = 1 << 18
_ENCODING_SAMPLE = 16_000_000
_BAD_LINES_SHOWN = 5
# What marks a bad byte. Unlike U+FFFD, half a surrogate pair cannot be in the file itself.
_MARK = "\udcff"
codecs.register_error("mark", lambda error: (_MARK, getattr(error, "end", 0)))


class NotText(FileError):
    """The file holds no text: it is in no encoding, or is a table with none."""


@contextmanager
def open_bytes(
    path: Path, progress: Progress | None = None, *, limit: float = MAX_SIZE
) -> Iterator[IO[bytes]]:
    """The file's content, unpacked if it is gz, bz2 or xz. Read faults become `FileError`.

    Reading reports to `progress`, and stops when that is cancelled.
    """
    with explained(path), path.open("rb") as raw:
        stored = os.fstat(raw.fileno()).st_size
        check_size(path, stored, stored, limit)

        def watch(position: int) -> None:
            check_size(path, raw.tell(), position, limit)
            if progress:
                progress.update(f"Reading {path.name}", raw.tell(), stored)

        start = raw.peek(10)
        unpack = next((f for magic, f in _DECOMPRESSORS.items() if magic.match(start)), None)
        with (
            unpack(raw) if unpack else raw as content,
            io.BufferedReader(_Watched(content, watch), _BUFFER) as stream,
        ):
            yield stream


@contextmanager
def open_text(
    path: Path,
    encoding: str | None = None,
    progress: Progress | None = None,
    *,
    limit: float = MAX_SIZE,
) -> Iterator[TextIO]:
    """The file, unpacked and `decoded`."""
    with (
        open_bytes(path, progress, limit=limit) as stream,
        decoded(stream, path, encoding, progress) as text,
    ):
        yield text


def decoded(
    stream: IO[bytes], path: Path, encoding: str | None = None, progress: Progress | None = None
) -> TextIO:
    """The stream as text, without its BOM and with its line ends untouched.

    This is the one place where a user's bytes become text. It obeys `encoding`, or else detects
    one. A byte that does not fit becomes U+FFFD, and `progress` is warned of its line.
    The stream need not be seekable.
    """
    start = b"" if encoding else stream.read(_ENCODING_SAMPLE)
    name = encoding or _detected(start, path)
    try:
        checked = io.BufferedReader(_Checked(start, stream, path, name, progress), _BUFFER)
        codec = "utf-8-sig" if is_utf8(name) else name
        return io.TextIOWrapper(checked, codec, "replace", newline="")
    except LookupError:
        cause = f"“{name}” is not a text encoding. Try utf-8, utf-16 or windows-1252."
        raise FileError(path, cause) from None


def first_bytes(path: Path, count: int = 65536, *, limit: float = MAX_SIZE) -> bytes:
    """The start of the file's content, by which its format is recognised."""
    with open_bytes(path, limit=limit) as stream:
        return stream.read(count)


def encoding_of(path: Path, *, limit: float = MAX_SIZE) -> str:
    """The file's text encoding. Keep it, and pass it on, if you read the file more than once."""
    return _detected(first_bytes(path, _ENCODING_SAMPLE, limit=limit), path)


def detect_encoding(data: bytes) -> str | None:
    """The encoding of these bytes, or None if they are not text."""
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=max(1, len(data)),
        # Excel for Mac saves CSV in Mac Roman. With DOS's sets allowed too, many Windows files
        # would be misread.
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        exclude_encodings=["mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish"],
    )["encoding"]
    return "utf-8" if encoding == "ascii" else encoding


def is_utf8(encoding: str) -> bool:
    """Whether this is a name of UTF-8. A summary names any other encoding."""
    return encoding.lower().replace("_", "-").removesuffix("-sig") in ("utf-8", "utf8")


def bad_bytes(place: str, encoding: str) -> str:
    """The warning about a line or a row that does not fit its file's encoding."""
    name = "UTF-8" if is_utf8(encoding) else encoding
    return f"{place} holds a byte that is not {name}, which is read as “\ufffd”."


def _detected(start: bytes, path: Path) -> str:
    encoding = detect_encoding(start)
    if encoding is None:
        raise NotText(path, "this is not a text file.")
    return encoding


def digest_of(path: Path, algorithm: str, progress: Progress) -> str:
    """The hash of the file as it is stored. Unlike `hashlib.file_digest`, it can be cancelled."""
    digest = hashlib.new(algorithm, usedforsecurity=False)
    with explained(path), path.open("rb") as file:
        while block := file.read(_BUFFER):
            progress.check()
            digest.update(block)
    return digest.hexdigest()


def check_size(path: Path, stored: int, unpacked: int, limit: float = MAX_SIZE) -> None:
    """Refuse content past `limit`, and an archive that would unpack out of all proportion."""
    if unpacked > limit:
        raise FileError(path, f"it holds more than the limit of {size(limit)}.")
    if unpacked > max(_ALWAYS_UNPACKED, MAX_PACKING * stored):
        cause = f"it unpacks to more than {MAX_PACKING} times its size, which is the limit."
        raise FileError(path, cause)


class _Watched(io.RawIOBase):
    """A stream that tells `watch` its position after each read."""

    def __init__(self, stream: IO[bytes], watch: Callable[[int], None]) -> None:
        self._stream = stream
        self._watch = watch

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), _BUFFER))
        buffer[: len(data)] = data
        self._watch(self._stream.tell())
        return len(data)


class _Checked(io.RawIOBase):
    """The bytes `start` and then the stream's, with a warning for lines that do not decode."""

    def __init__(
        self, start: bytes, stream: IO[bytes], path: Path, encoding: str, progress: Progress | None
    ) -> None:
        self._start, self._stream = io.BytesIO(start), stream
        self._path, self._encoding, self._progress = path, encoding, progress
        self._decoder = codecs.getincrementaldecoder(encoding)("mark")
        self._line = 1
        self._bad_lines: set[int] = set()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or self._stream.read(len(buffer))
        buffer[: len(data)] = data
        if self._progress and len(self._bad_lines) <= _BAD_LINES_SHOWN:
            *before_bad, rest = self._decoder.decode(data, final=not data).split(_MARK)
            for text in before_bad:
                self._line += text.count("\n")
                self._warn(self._progress)
            self._line += rest.count("\n")
        return len(data)

    def _warn(self, progress: Progress) -> None:
        if len(self._bad_lines) > _BAD_LINES_SHOWN:
            return
        self._bad_lines.add(self._line)
        cause = bad_bytes(f"line {self._line:,}", self._encoding)
        if len(self._bad_lines) > _BAD_LINES_SHOWN:
            cause = "so do more lines. If letters look wrong, name the encoding with --encoding."
        # A file may be read several times in one job.
        if (message := f"{self._path.name}: {cause}") not in progress.warnings:
            progress.warn(message)
