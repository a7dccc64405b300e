"""Install the program outside the checkout, then do the demo and the main job as a new user.

    python packaging/check_install.py wheel      built from the source archive; needs `uv`
    python packaging/check_install.py git        the last commit, by a git URL
    python packaging/check_install.py dist/topic-curator/curator      a program that exists

The last form is for a bundle, so it also tries the language model that one carries.
"""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from xml.sax.saxutils import escape

from trial import RECORDS, ROOT, Trial, new_user, require

LABEL = "Cafés and fishing"
TRAINING = ("--topics", "8", "--seed", "1")


def main(what: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if what == "wheel":
            program, semantic = install(build_wheel(Path(folder)), Path(folder)), ()
        elif what == "git":
            program, semantic = install(f"git+{ROOT.as_uri()}", Path(folder)), ()
        else:
            program, semantic = Path(what), ("--semantic",)
        with new_user(program) as trial:
            open_demo(trial)
            tag_a_spreadsheet(trial)
            tag_marc(trial, semantic)
            read_other_formats(trial)
            score_a_model(trial, semantic)
    print(f"Passed: {what}")


def build_wheel(folder: Path) -> str:
    subprocess.run([sys.executable, "-m", "uv", "build", "-q", "-o", folder, ROOT], check=True)
    return str(next(folder.glob("*.whl")))


def install(requirement: str, folder: Path) -> Path:
    venv.create(folder / "environment", with_pip=True)
    programs = folder / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    pip = [programs / "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, requirement], cwd=folder, check=True)
    require(any(folder.rglob("curator/_docs/guide.md")), "the manual was not installed")
    return programs / "curator"


def open_demo(trial: Trial) -> None:
    if sys.platform == "linux":
        require("fish" in trial.run("demo"), "with no display, the demo lists no topics")
    with trial.window("demo", QT_QPA_PLATFORM="offscreen") as window:
        # The window notes its settings once it has been painted.
        trial.wait_for(
            "the demo’s window",
            lambda: window.poll() is not None or any(trial.home.rglob("window.ini")),
        )
        require(window.poll() is None, "the demo’s window closed by itself")


def tag_a_spreadsheet(trial: Trial) -> None:
    shutil.copy(RECORDS, trial.home)
    trial.run("index", "own.store", RECORDS.name)
    trial.run("train", "a.curator", "--records", RECORDS.name, *TRAINING)
    approve_best(trial, "a.curator")
    for format, name in (("tags-csv", "tags.csv"), ("skos", "tags.ttl"), ("report", "tags.html")):
        require(LABEL in export(trial, "a.curator", name, format), f"{name} holds no tag")
    trial.run("export", "a.curator", "tags.xlsx", "--format", "xlsx")
    trial.run("index", "workbook.store", "tags.xlsx")


def tag_marc(trial: Trial, semantic: tuple[str, ...]) -> None:
    """From records to checked tags, next month's update, and the site."""
    with RECORDS.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    write_marc(trial.home / "records.xml", rows)
    trial.run("train", "b.curator", "--records", "records.xml", *TRAINING, *semantic)
    approve_best(trial, "b.curator")
    asked = json.loads(trial.run("questions", "b.curator", "--format", "json"))[0]
    trial.run("answer", "b.curator", asked["record_id"], asked["label"], "yes")
    copy = next(row for row in rows if row["id"] == asked["record_id"]) | {"id": "NEW1"}
    write_marc(trial.home / "next month.xml", [*rows, copy])
    require("1 new" in trial.run("update", "b.curator", "--records", "next month.xml"), "no update")
    require(LABEL in export(trial, "b.curator", "tagged.mrc", "marc"), "the MARC holds no tag")
    trial.run("export", "b.curator", "site", "--format", "site")
    require(LABEL in (trial.home / "site" / "index.html").read_text("utf-8"), "the site is empty")
    trial.run("carry", "a.curator", "b.curator")


def write_marc(path: Path, rows: list[dict[str, str]]) -> None:
    def field(tag: int, text: str) -> str:
        subfield = f'<subfield code="a">{escape(text)}</subfield>'
        return f'<datafield tag="{tag}" ind1=" " ind2=" ">{subfield}</datafield>'

    records = "".join(
        f'<record><leader>00000nam a2200000 a 4500</leader><controlfield tag="001">{row["id"]}'
        f"</controlfield>{field(245, row['title'])}{field(520, row['description'])}</record>"
        for row in rows
    )
    collection = f'<collection xmlns="http://www.loc.gov/MARC21/slim">{records}</collection>'
    path.write_text(collection, "utf-8")


def read_other_formats(trial: Trial) -> None:
    """Their libraries load late, or need data files, which a bundle can lose."""
    samples = {
        "a.bib": rb"@book{a, title={Caf\'e life}, abstract={Silk and lace in the harbour}}",
        "a.ris": b"TY  - BOOK\nTI  - Harbour life\nAB  - Silk and lace in the harbour\nER  - \n",
        "a.pdf": b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R/Resources"
        b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        b"4 0 obj<</Length 57>>stream\nBT /F 9 Tf 9 50 Td (Silk and lace in the harbour) Tj ET\n"
        b"endstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF",
    }
    for name, content in samples.items():
        (trial.home / name).write_bytes(content)
        trial.run("index", f"{name}.store", name)


def score_a_model(trial: Trial, semantic: tuple[str, ...]) -> None:
    """With the store and the SKOS file that the first job made."""
    model = shutil.copy(RECORDS.with_name("topics.txt"), trial.home)
    options = ["--reference", "own.store", "--vocabulary", "tags.ttl", "--format", "json"]
    topics = json.loads(trial.run("score", model, *options, *semantic))["topics"]
    require(topics[0]["labels"], "the demo’s best topic has no label")
    require(any(topic["junk"] for topic in topics), "none of the demo’s junk is flagged")


def approve_best(trial: Trial, project: str) -> None:
    best = json.loads(trial.run("status", project, "--format", "json"))["topics"][0]
    trial.run("review", project, best["id"], "--label", LABEL, "--approve")


def export(trial: Trial, project: str, name: str, format: str) -> str:
    trial.run("export", project, name, "--format", format)
    return (trial.home / name).read_text("utf-8")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
