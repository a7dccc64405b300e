"""Bringing a release's files onto this computer, whole and verified."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from curator.errors import CuratorError, explained
from curator.io.files import digest_of
from curator.progress import Progress
from curator.reference.library import describe, downloads_folder, stores_folder
from curator.reference.publishers import Release, RemoteFile
from curator.reference.schema import SUFFIX
from curator.reference.web import Client
from curator.reference.writer import sole_writer
from curator.strings import size

# A generous guess at the store's size beside that of the compressed files.
_STORE_SHARE = 0.6
_MD5 = re.compile(r"\b[0-9a-f]{32}\b", re.I)


@dataclass(frozen=True)
class DownloadPlan:
    """What getting a release would take, in bytes."""

    release: Release
    folder: Path
    store: Path
    total: int
    remaining: int
    needed: int
    """On disk, for the rest of the files and the store together."""
    free: int
    is_built: bool
    """Whether the user has the finished store already."""


def plan_download(release: Release) -> DownloadPlan:
    folder, store = downloads_folder() / release.name, stores_folder() / f"{release.name}{SUFFIX}"
    total = sum(file.size for file in release.files)
    with explained(folder):
        remaining = sum(_remaining(folder, file) for file in release.files)
        free = shutil.disk_usage(folder.parent).free
    held = describe(store)
    needed = remaining + max(0, round(_STORE_SHARE * total) - held.size)
    is_built = bool(held.sources) and not any(s.waiting or s.failed for s in held.sources)
    return DownloadPlan(release, folder, store, total, remaining, needed, free, is_built)


def begun_downloads() -> list[str]:
    """The names of the releases of which some files are here."""
    with explained(downloads_folder()):
        return [folder.name for folder in downloads_folder().iterdir() if folder.is_dir()]


def download(release: Release, client: Client, progress: Progress) -> None:
    """Fill the plan's folder, going on from any earlier attempt.

    A file has a hidden name, which indexing passes over, until its checksum is right.
    """
    plan = plan_download(release)
    if plan.needed > plan.free:
        raise CuratorError(
            f"{release.name} needs {size(plan.needed)} of disk, and {size(plan.free)} is free."
        )
    done = 0

    def report(received: int) -> None:
        progress.update(f"Downloading {release.name}", done + received, plan.total)

    with sole_writer(plan.store), explained(plan.folder):
        plan.folder.mkdir(exist_ok=True)
        for file in release.files:
            if not (plan.folder / file.name).exists():
                url, partial = release.folder_url + file.name, _partial(plan.folder, file)
                algorithm, expected = _checksum(url, file, client)
                client.save(url, partial, 2 * file.size, report)
                if digest_of(partial, algorithm, progress) != expected.lower():
                    partial.unlink()
                    raise CuratorError(
                        f"{file.name} arrived damaged: its checksum is not the publisher's. "
                        "It was deleted. Try again to fetch it anew; the other files are kept."
                    )
                partial.replace(plan.folder / file.name)
            done += file.size


def _checksum(url: str, file: RemoteFile, client: Client) -> tuple[str, str]:
    if file.sha256:
        return "sha256", file.sha256
    if found := _MD5.search(client.page(f"{url}.md5")):
        return "md5", found[0]
    raise CuratorError(f"The publisher gives no checksum for {file.name}, so it was not fetched.")


def _partial(folder: Path, file: RemoteFile) -> Path:
    return folder / f".{file.name}.part"


def _remaining(folder: Path, file: RemoteFile) -> int:
    if (folder / file.name).exists():
        return 0
    partial = _partial(folder, file)
    return max(0, file.size - (partial.stat().st_size if partial.exists() else 0))
