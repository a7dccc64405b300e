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
from typing import IO, Any, TextIO, cast

from curator.errors import FileError, explained
from curator.progress import Progress
from curator.strings import size

MAX_SIZE = 20_000_000_000
"""The most bytes read from one file, after unpacking."""

MAX_PACKING = 200
"""How many times its own size a large archive may unpack to. Real text stays under 50."""

ZIP_START = b"PK\3\4"
OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
"""How an XLS or DOC file starts, and also a newer Office file that has a password."""

_ALWAYS_UNPACKED = 200_000_000
_DECOMPRESSORS: dict[re.Pattern[bytes], Callable[[IO[bytes]], Any]] = {
    re.compile(rb"\x1f\x8b"): gzip.open,
    re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)"): bz2.open,
    re.compile(rb"\xfd7zXZ\0"): lzma.open,
}
_BUFFER = 1 << 18
_ENCODING_SAMPLE = 16_000_000
_BAD_LINES_SHOWN = 5
# Stands for a bad byte until it is reported. Unlike U+FFFD, no file can hold this character.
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

    This is the one place where a user's bytes become text: in `encoding`, or else the one that
    chardet finds. A byte that does not fit becomes U+FFFD, and `progress` is warned of its line.
    """
    buffered = io.BufferedReader(
        cast(io.RawIOBase, stream), _BUFFER if encoding else _ENCODING_SAMPLE
    )
    name = encoding or detect_encoding(buffered.peek(), path)
    try:
        return _Text(buffered, name, path, progress or Progress())
    except LookupError:
        cause = f"“{name}” is not a text encoding. Try utf-8, utf-16 or windows-1252."
        raise FileError(path, cause) from None


def first_bytes(path: Path, count: int = 65536) -> bytes:
    """The start of the file's content, by which its format is recognised."""
    with open_bytes(path) as stream:
        return stream.read(count)


def encoding_of(path: Path) -> str:
    """The file's text encoding. Keep it, and pass it on, if you read the file more than once."""
    return detect_encoding(first_bytes(path, _ENCODING_SAMPLE), path)


def detect_encoding(data: bytes, path: Path) -> str:
    """The encoding of these bytes of the file. Raises `NotText` if they have none."""
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=max(1, len(data)),
        # Excel for Mac saves CSV in Mac Roman. With DOS's sets allowed too, many Windows files
        # would be misread.
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        exclude_encodings=["mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish"],
    )["encoding"]
    if encoding is None:
        raise NotText(path, "this is not a text file.")
    return "utf-8" if encoding == "ascii" else encoding


def is_utf8(encoding: str) -> bool:
    """Whether this is a name of UTF-8. A summary names any other encoding."""
    return encoding.lower().replace("_", "-").removesuffix("-sig") in ("utf-8", "utf8")


def bad_bytes(place: str, encoding: str) -> str:
    """The warning about a line or a row that does not fit its file's encoding."""
    name = "UTF-8" if is_utf8(encoding) else encoding
    return f"{place} holds a byte that is not {name}, which is read as “\ufffd”."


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

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), _BUFFER))
        buffer[: len(data)] = data
        self._watch(self._stream.tell())
        return len(data)


class _Text(io.TextIOWrapper):
    """Warns of the first few lines that hold a bad byte."""

    def __init__(self, stream: IO[bytes], encoding: str, path: Path, progress: Progress) -> None:
        super().__init__(stream, "utf-8-sig" if is_utf8(encoding) else encoding, "mark", "")
        self._path, self._progress = path, progress
        self._line, self._bad_lines = 1, 0

    def read(self, size: int | None = -1) -> str:
        return self._checked(super().read(size))

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._checked(super().readline(size))

    def _checked(self, text: str) -> str:
        first, self._line = self._line, self._line + text.count("\n")
        if _MARK not in text:
            return text
        for number, line in enumerate(text.split("\n"), first):
            if _MARK in line and self._bad_lines <= _BAD_LINES_SHOWN:
                self._bad_lines += 1
                cause = bad_bytes(f"line {number:,}", self.encoding)
                if self._bad_lines > _BAD_LINES_SHOWN:
                    cause = "so do more lines. If letters look wrong, name the encoding."
                # One job may read a file several times.
                if (message := f"{self._path.name}: {cause}") not in self._progress.warnings:
                    self._progress.warn(message)
        return text.replace(_MARK, "\ufffd")
