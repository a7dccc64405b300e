"""A ZIP, whose files are unpacked into a temporary folder that lasts as long as it is in use."""

import re
import shutil
import tempfile
import weakref
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePosixPath

from curator.errors import FileError
from curator.io.files import ZIP_START, check_size, first_bytes, open_bytes
from curator.progress import Progress

_UTF8_FLAG = 1 << 11
# A workbook, and any other office document, is a ZIP that holds one of these.
_DOCUMENT_PARTS = ("[Content_Types].xml", "mimetype", "xl/workbook.xml")


class Archive:
    def __init__(self, path: Path, progress: Progress) -> None:
        self._path, self._progress = path, progress
        with self._opened() as archive:
            named = ((_name(member), member) for member in archive.infolist())
            self.members = {name: member for name, member in named if name.rpartition("/")[2]}
        check_size(path, path.stat().st_size, sum(m.file_size for m in self.members.values()))
        self._unpacked: dict[str, Path] = {}

    @cached_property
    def _folder(self) -> Path:
        folder = Path(tempfile.mkdtemp(prefix="curator-"))
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return folder

    def unpack(self, names: Iterable[str]) -> list[Path]:
        """These members as files. Each is unpacked once, and never under the ZIP's own paths."""
        with self._opened() as archive:
            return [self._unpacked.get(name) or self._unpack(archive, name) for name in names]

    def _unpack(self, archive: zipfile.ZipFile, name: str) -> Path:
        if name not in self.members:
            raise FileError(self._path, f"it no longer holds “{name}”.")
        safe = re.sub(r"[^\w.-]", "_", PurePosixPath(name).name)[-60:].strip(".") or "file"
        target = self._folder / str(len(self._unpacked)) / safe
        target.parent.mkdir(exist_ok=True)
        with archive.open(self.members[name]) as packed, target.open("wb") as file:
            while block := packed.read(1 << 20):
                self._progress.update(f"Unpacking {self._path.name}")
                file.write(block)
        self._unpacked[name] = target
        return target

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with open_bytes(self._path) as stream, zipfile.ZipFile(stream) as archive:
                yield archive
        except (RuntimeError, ValueError) as error:
            cause = "it has a password, is damaged, or is packed in a rare way. Unpack it."
            raise FileError(self._path, cause) from error


def open_archive(path: Path, progress: Progress) -> Archive | None:
    """None unless the file is a ZIP of files, rather than a workbook or another document."""
    if first_bytes(path, len(ZIP_START)) != ZIP_START:
        return None
    archive = Archive(path, progress)
    return archive if archive.members.keys().isdisjoint(_DOCUMENT_PARTS) else None


def _name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so, and Windows uses backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")
