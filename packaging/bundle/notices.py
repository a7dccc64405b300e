"""The licences of everything in the bundle, found from the files that really went into it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from curator.io.folders import RESOURCES
from curator.text import encoder

_TEXTS = Path(__file__).with_name("licences")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|\.(cyclonedx|spdx3?)\.json", re.I)
_CODE = (".py", ".pyc", ".pyi")
# These wheels name a licence without giving its text, which is then one of `_TEXTS`.
_WITHOUT_TEXT = {
    "pyoxigraph": "Apache-2.0",
    "pyside6_essentials": "LGPL-3.0",
    "shiboken6": "LGPL-3.0",
    "stopwordsiso": "MIT",
}
_ABOUT_THE_MODEL = "Apache-2.0\nBy the Sentence Transformers project; made into ONNX by Xenova"
_COPYLEFT = re.compile(r"GPL|MPL|EUPL|EPL|CDDL|General Public|Mozilla")
# Each was read, and allows use in a program under any licence. README.txt says on what terms.
_KNOWN_COPYLEFT = {"pyside6_essentials", "shiboken6", "pyinstaller", "tqdm"}


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    about: str
    files: list[Path]


def write(folder: Path, sources: Iterable[str]) -> None:
    """One file for each part that `sources` came from. An unknown copyleft stops the build."""
    paths = {Path(source).resolve() for source in sources}
    python = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    parts = [
        Part("WordNet", "3.0", "Princeton University", [RESOURCES / "lexicon" / "LICENSE"]),
        Part(encoder.NAME, "(8-bit)", _ABOUT_THE_MODEL, [_TEXTS / "Apache-2.0.txt"]),
        Part("Python", platform.python_version(), "PSF-2.0", _existing(python, "LICENSE*.txt")),
        *_python_packages(paths),
        *_debian_packages(paths),
    ]
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_TEXTS, folder)
    for part in parts:
        if not part.files:
            sys.exit(f"{part.name} comes with no licence text. Add it to {__file__}.")
        texts = [f"---- {f.name} ----\n\n{f.read_text('utf-8', 'replace')}" for f in part.files]
        heading = f"{part.name} {part.version}\n{part.about}"
        (folder / f"{part.name}.txt").write_text("\n\n".join([heading, *texts]), "utf-8")
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        index.writelines(f"{part.name} {part.version}\n" for part in parts)


def _python_packages(paths: set[Path]) -> Iterator[Part]:
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        name = package.name.lower().replace("-", "_")
        files = [Path(file.locate()).resolve() for file in package.files or ()]
        # PyInstaller's loader is in every bundle.
        if name == "topic_curator" or (paths.isdisjoint(files) and name != "pyinstaller"):
            continue
        facts = package.metadata
        licence = facts.get("License-Expression") or facts.get("License", "").partition("\n")[0]
        classes = [c for c in facts.get_all("Classifier", []) if c.startswith("License")]
        if _COPYLEFT.search(" ".join([licence, *classes])) and name not in _KNOWN_COPYLEFT:
            sys.exit(f"{name} is under copyleft ({licence}). Read its terms before shipping it.")
        texts = [
            file
            for file, listed in zip(files, package.files or (), strict=True)
            if _LICENCE_FILE.search(str(listed)) and file.suffix not in _CODE
        ]
        if name in _WITHOUT_TEXT:
            texts.insert(0, _TEXTS / f"{_WITHOUT_TEXT[name]}.txt")
        credits = [facts.get(key) for key in ("Author", "Author-email", "Home-page")]
        about = filter(None, [licence, *credits, *facts.get_all("Project-URL", [])])
        yield Part(name, package.version, "\n".join(about), texts)


def _debian_packages(paths: set[Path]) -> Iterator[Part]:
    """The system's own libraries. Elsewhere than on Linux they are Python's, under its licence."""
    if sys.platform != "linux":
        return
    names = set()
    for path in paths:
        if path.match("lib*.so*") and str(path).startswith(("/lib", "/usr/lib")):
            owner = _dpkg("--search", f"*/{path.parent.name}/{path.name}")
            names.add(owner.partition(":")[0])
    for name in sorted(names):
        version = _dpkg("--show", "--showformat=${Version}", name)
        files = _existing([Path("/usr/share/doc", name)], "copyright")
        yield Part(name, version, "From the Debian or Ubuntu package of this name", files)


def _dpkg(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True)


def _existing(folders: list[Path], pattern: str) -> list[Path]:
    return [file for folder in folders for file in folder.glob(pattern)]
