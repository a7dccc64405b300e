"""Set up a checkout, then run the program or its tests. Needs only Python 3.11 or later.

    python3 packaging/start.py demo      any arguments of `curator` will do
    python3 packaging/start.py test      further arguments go to pytest

The environment is `.venv`, and the language model goes to the program's data folder. Only the first
run, or one after pyproject.toml changes, needs the network.
"""

import hashlib
import importlib.util
import os
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MODEL_PLACE = ENVIRONMENT / "language-model-folder"
# Tests that need one of these skip without it.
TEST_PACKAGES = ("wordnet-base", "yaz", "libmarc-lint-perl", "xvfb", "xauth", "xdotool")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Topic Curator needs Python 3.11 or later.")
    # The libraries are compiled as they are first used. Unless that is kept, every start is slow.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    testing = arguments[:1] == ["test"]
    packages = [*runpy.run_path(str(ROOT / "curator/io/qt_libraries.py"))["DEBIAN_PACKAGES"]]
    if importlib.util.find_spec("ensurepip") is None:
        packages.append("python3-venv")
    install_system_packages([*packages, *(TEST_PACKAGES if testing else ())])
    if install_project("dev" if testing else "semantic"):
        fetch_language_model()
    if testing:
        if MODEL_PLACE.exists():
            os.environ.setdefault("CURATOR_TEST_ENCODER", MODEL_PLACE.read_text("utf-8").strip())
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "curator", *arguments])


def install_system_packages(packages: list[str]) -> None:
    """On Debian and its kin, install what is missing, or print the line that does."""
    if not shutil.which("apt-get"):
        return
    listing = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    lines = subprocess.run(listing, capture_output=True, text=True).stdout.splitlines()
    present = {n.strip(",") for line in lines if line.startswith("installed") for n in line.split()}
    missing = [package for package in packages if package not in present]
    if not missing:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if not sudo or (shutil.which("sudo") and succeeds([*sudo, "true"])):
        note(f"Installing system packages: {' '.join(missing)}")
        succeeds([*apt, "update"])
        if succeeds([*apt, "install", "--yes", "--no-install-recommends", *missing]):
            return
    note(f"Some system packages are missing. Run:\n  sudo apt-get install {' '.join(missing)}")


def install_project(extra: str) -> bool:
    """Returns whether there was anything to install."""
    stamp = ENVIRONMENT / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return False
    note(f"Installing Topic Curator into {ENVIRONMENT}. This takes a minute or two, once.")
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    # Compiling every module now would take longer than all the rest, and most are never used.
    install = [*pip, "install", "--no-compile", "--editable", f".[{extra}]"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. It needs the network once; the cause is above.")
    stamp.write_text(wanted)
    return True


def fetch_language_model() -> None:
    """A failure stops nothing: the window offers the download, and the model's tests skip."""
    command = [PYTHON, "-m", "curator", "download-language-model"]
    fetched = subprocess.run(command, stdout=subprocess.PIPE)
    if fetched.returncode == 0:
        MODEL_PLACE.write_bytes(fetched.stdout)


def succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
