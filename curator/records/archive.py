"""A ZIP of records, unpacked into a temporary folder for as long as its records are in use."""

import re
import shutil
import tempfile
import weakref
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from curator.errors import FileError, explained
from curator.io.files import ZIP_START, check_size, first_bytes, open_bytes
from curator.progress import Progress

_UTF8_NAME = 1 << 11


class Archive:
    """Files are unpacked when they are first asked for, and never under the archive's own paths."""

    def __init__(self, path: Path, progress: Progress) -> None:
        self._path, self._progress = path, progress
        with self._opened() as archive:
            members = [each for each in archive.infolist() if _name(each).rpartition("/")[2]]
        check_size(path, path.stat().st_size, sum(member.file_size for member in members))
        self.members = {_name(member): member for member in members}
        self._unpacked: dict[str, Path] = {}
        self._folder: Path | None = None

    def files(self, names: list[str]) -> Iterator[Callable[[], Path]]:
        """For each name, a function that unpacks its file, or raises `FileError`."""
        with self._opened() as archive:
            for name in names:
                yield partial(self._unpack, archive, name)

    def _unpack(self, archive: zipfile.ZipFile, name: str) -> Path:
        if name in self._unpacked:
            return self._unpacked[name]
        if self._folder is None:
            self._folder = Path(tempfile.mkdtemp(prefix="curator-"))
            weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        plain = re.sub(r"[^\w.-]", "_", PurePosixPath(name).name)[-60:]
        target = self._folder / str(len(self._unpacked)) / (plain.strip(".") or "file")
        with explained(self._path):
            target.parent.mkdir(exist_ok=True)
            try:
                with archive.open(self.members[name]) as packed, target.open("wb") as file:
                    while block := packed.read(1 << 20):
                        self._progress.check()
                        file.write(block)
            except (RuntimeError, ValueError) as error:
                cause = "it has a password, or is packed in a way that cannot be read. Unpack it."
                raise FileError(self._path, cause) from error
        self._unpacked[name] = target
        return target

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        with open_bytes(self._path) as stream:
            try:
                archive = zipfile.ZipFile(stream)
            except (NotImplementedError, ValueError) as error:
                raise zipfile.BadZipFile from error
            with archive:
                yield archive


@contextmanager
def open_source(path: Path, member: str | None) -> Iterator[IO[bytes]]:
    """The file that records were read from: `path`, or that member of it if it is a ZIP."""
    with explained(path), path.open("rb") as stream:
        if member is None:
            yield stream
            return
        with zipfile.ZipFile(stream) as archive:
            members = {_name(each): each for each in archive.infolist()}
            if member not in members:
                raise FileError(path, f"it no longer holds “{member}”.")
            with archive.open(members[member]) as content:
                yield content


def _name(member: zipfile.ZipInfo) -> str:
    """macOS may write names in UTF-8 without the flag that says so, and Windows backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def open_archive(path: Path, progress: Progress) -> Archive | None:
    """None unless the file is a ZIP of files, rather than a workbook or another document."""
    if first_bytes(path, len(ZIP_START)) != ZIP_START:
        return None
    archive = Archive(path, progress)
    is_document = not archive.members.keys().isdisjoint(["[Content_Types].xml", "mimetype"])
    return None if is_document or "xl/workbook.xml" in archive.members else archive
