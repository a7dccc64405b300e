import csv
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from curator.export.formats import FORMATS
from curator.io.folders import DOCS, RESOURCES
from tests.projects import TOPICS

NEW = ("new", "p.curator", "--model", "keys.txt", "--doc-topics", "doc-topics.txt")
CONTRACT = {
    *("id", "words", "quality", "junk", "junk_kinds", "judged", "pmi", "npmi", "conceptual"),
    *("word_scores", "best_word", "worst_words", "unknown_words", "labels"),
}


def exported(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_score_prints_the_contracts_json_best_topic_first(curator):
    topics = curator("score", "keys.txt", "--format", "json").topics
    assert all(topic.keys() >= CONTRACT for topic in topics.values())
    qualities = [topic["quality"] for topic in topics.values()]
    assert qualities == sorted(qualities, reverse=True)
    assert topics["0"]["words"] == list(topics["0"]["word_scores"]) == TOPICS[0].split()
    assert topics["0"]["worst_words"] == ["patient"]
    assert topics["0"]["labels"][0].keys() >= {"text", "source", "uri"}
    assert (topics["3"]["junk"], topics["3"]["junk_kinds"]) == (True, ["numerals"])


def test_a_table_keeps_phrases_apart(curator):
    Path("phrases.json").write_text('[["olive oil", "bread", "flour"], ["trout", "pike", "rod"]]')
    assert "trout, pike, rod" in curator("score", "phrases.json").out


def test_printed_text_steers_neither_a_spreadsheet_nor_a_terminal(curator):
    curator(*NEW)
    curator("review", "p.curator", "0", "--label", "=1+1")
    rows = csv.DictReader(io.StringIO(curator("status", "p.curator", "--format", "csv").out))
    assert {row["id"]: row["label"] for row in rows}["0"] == "'=1+1"
    assert "\x1b" not in curator("review", "p.curator", "\x1b[2J", "--junk").err


def test_from_a_model_to_exactly_the_approved_tags(curator):
    assert curator(*NEW, "--records", "records.csv").status == 0
    curator("review", "p.curator", "3", "--junk")
    curator("review", "p.curator", "0", "--label", "Cloth")
    curator("review", "p.curator", "2", "--label", "Églises", "--approve")
    topics = curator("status", "p.curator", "--format", "json").topics
    decided = [(topics[id]["decision"], topics[id]["label"]) for id in "0123"]
    assert decided == [
        ("unreviewed", "Cloth"), ("unreviewed", None), ("approved", "Églises"), ("junk", None)
    ]  # fmt: skip
    assert curator("export", "p.curator", "tags.csv", "--format", "tags-csv").status == 0
    rows = {(row["record_id"], row["title"], row["label"]) for row in exported("tags.csv")}
    assert rows == {("002", "Title 2", "Églises"), ("004", "Title 4", "Églises")}
    curator("export", "p.curator", "tags.csv", "--format", "tags-csv", "--threshold", "0.5")
    assert [row["record_id"] for row in exported("tags.csv")] == ["002"]


def test_the_main_job_on_a_real_mallet_model(curator, dariah, texts):
    assert curator("index", "texts.store", texts).status == 0
    model = ("--model", dariah.keys, "--doc-topics", dariah.doc_topics)
    assert curator("new", "p.curator", *model, "--reference", "texts.store").status == 0
    Path("texts.store").unlink()
    curator("review", "p.curator", "0", "--junk")
    curator("review", "p.curator", "1", "--label", "Village life", "--approve")
    assert curator("status", "p.curator", "--format", "json").topics["0"]["decision"] == "junk"
    curator("export", "p.curator", "tags.csv", "--format", "tags-csv")
    dariah.check_export(Path("tags.csv"), topic=1, label="Village life")


def test_a_heading_is_exported_with_its_uri_after_the_vocabulary_is_gone(curator, private_home):
    uri = "http://id.loc.gov/authorities/subjects/sh0000001"
    Path("headings.tsv").write_text(f"<{uri}>\tFishing\n<{uri}2>\tChurch buildings\n")
    curator(*NEW, "--vocabulary", "headings.tsv")
    assert curator("review", "p.curator", "1", "--heading", uri, "--approve").status == 0
    for file in (private_home / "vocabularies").iterdir():
        file.unlink()
    curator("export", "p.curator", "tags.csv", "--format", "tags-csv")
    found = {(row["label"], row["uri"], row["vocabulary"]) for row in exported("tags.csv")}
    assert found == {("Fishing", uri, "lcsh")}


def test_a_models_folder_gives_its_doc_topics_too(curator, dariah):
    assert "17 records" in curator("new", "p.curator", "--model", dariah.keys.parent).out
    assert "0 records" in curator("new", "q.curator", "--model", dariah.keys).out


def test_records_are_added_later(curator):
    curator(*NEW)
    curator("review", "p.curator", "2", "--label", "Churches", "--approve")
    assert curator("add", "p.curator", "--records", "records.csv").status == 0
    curator("export", "p.curator", "tags.csv", "--format", "tags-csv")
    assert {row["title"] for row in exported("tags.csv")} == {"Title 2", "Title 4"}


def test_approving_confirms_a_carried_label(curator):
    curator(*NEW)
    curator("review", "p.curator", "1", "--label", "Angling", "--approve")
    curator("new", "later.curator", "--model", "keys.txt")
    curator("carry", "p.curator", "later.curator")
    waiting = curator("status", "later.curator", "--format", "json").topics["1"]
    assert (waiting["decision"], waiting["carried_label"]) == ("unreviewed", "Angling")
    assert "approved, “Angling”" in curator("review", "later.curator", "1", "--approve").out


def test_training_with_a_seed_repeats(curator):
    models = []
    for name in ("a.curator", "b.curator"):
        records = RESOURCES / "demo" / "records.csv"
        curator("train", name, "--records", records, "--topics", 6, "--seed", 3, "--iterations", 30)
        topics = curator("status", name, "--format", "json").topics
        models.append({id: topic["words"] for id, topic in topics.items()})
    assert models[0] == models[1]
    assert len(models[0]) == 6


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("score", "absent.txt"), "absent.txt: there is no such file"),
        (("score", "empty.txt"), "empty.txt"),
        (("score", "binary.bin"), "binary.bin"),
        (("score", "keys.txt", "--reference", "keys.txt"), "keys.txt: this is not"),
        (("score", "keys.txt", "--format", "yaml"), "yaml"),
        (("new", "q.curator", "--model", "keys.txt", "--reference", "no.store"), "no.store"),
        (NEW, "p.curator: this file exists"),
        (("new", "q.curator", "--model", "keys.txt", "--doc-topics", "other.txt"), "other.txt"),
        (("new", "absent/q.curator", "--model", "keys.txt"), "q.curator"),
        (("review", "p.curator", "9", "--junk"), "no topic “9”"),
        (("review", "p.curator", "0", "--approve"), "needs a label"),
        (("review", "p.curator", "0", "--approve", "--junk"), "Choose one"),
        (("review", "p.curator", "0", "--heading", "http://example.org/x"), "example.org/x"),
        (("review", "p.curator", "0", "--label", "Coal", "mining"), "quotation marks"),
        (("status", "keys.txt"), "not a Topic Curator project"),
        (("export", "p.curator", "absent/t.csv", "--format", "tags-csv"), "absent"),
        (("export", "p.curator", "keys.txt", "--format", "tags-csv"), "keys.txt"),
        (("export", "p.curator", "t.csv", "--format", "pdf"), "pdf"),
        (("export", "p.curator", "t.csv", "--format", "tags-csv", "--threshold", "20"), "20"),
        (("absent.curator",), "absent.curator: there is no such file"),
        (("scor",), "scor"),
    ],
)
def test_bad_input_gets_one_plain_message_and_changes_nothing(curator, arguments, named):
    curator(*NEW)
    Path("empty.txt").touch()
    Path("binary.bin").write_bytes(bytes(range(256)) * 8)
    Path("other.txt").write_text("0\ta\t0.1\t0.1\t0.1\t0.1\t0.1\t0.5\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    outcome = curator(*arguments)
    assert outcome.status != 0
    assert outcome.out == ""
    (message,) = outcome.err.splitlines()
    assert named in message
    assert "went wrong" not in message
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_bug_is_logged_and_not_printed(curator, monkeypatch, private_home):
    monkeypatch.setattr("curator.importing.read.read_model", lambda *_: 1 / 0)
    outcome = curator("score", "keys.txt")
    assert (outcome.status, "Traceback" in outcome.err) == (1, False)
    assert "ZeroDivisionError" in (private_home / "logs" / "errors.log").read_text()


def test_without_a_display_the_demo_is_printed_and_says_why(curator, monkeypatch):
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("sys.platform", "linux")
    outcome = curator("demo")
    assert outcome.status == 0
    assert "no display" in outcome.err
    assert "flagged: numerals" in outcome.out
    assert "no display" in curator("keys.txt").err


def test_commands_run_where_qt_cannot_load_and_the_window_says_why(curator, tmp_path):
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1 is missing')")
    paths = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])])

    def without_qt(*arguments):
        command = [sys.executable, "-m", "curator", *arguments]
        environment = {**os.environ, "PYTHONPATH": paths}
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    assert without_qt(*NEW).returncode == 0
    assert without_qt("export", "p.curator", "r.html", "--format", "report").returncode == 0
    refused = without_qt("demo")
    assert refused.returncode == 1
    assert "apt-get install libegl1" in refused.stderr


def test_every_command_and_option_is_in_the_help_and_the_manual(curator):
    manual = "".join((DOCS / page).read_text("utf-8") for page in ("commands.md", "studies.md"))
    names = re.findall(r"(?m)^  ([a-z-]{3,})  ", curator("help").out)
    assert {"score", "export", "sizes"} <= set(names)
    for name in set(names) - {"--version"}:
        assert f"curator {name}" in manual
        flags = set(re.findall(r"--[a-z][\w-]+", curator("help", name).out)) - {"--help"}
        assert [flag for flag in flags if flag not in manual] == []


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        ("score keys.txt --vocabulary-code lcsh", "--vocabulary-code"),
        ("new q.curator --model keys.txt --id-column id", "--id-column"),
        ("export p.curator t.csv --format tags-csv --changed-only", "--changed-only"),
        ("ask p.curator q.csv --seed 4", "--seed"),
    ],
)
def test_an_option_without_effect_is_pointed_out(curator, arguments, flag):
    assert "no effect" not in curator(*NEW).err
    outcome = curator(*arguments.split())
    assert outcome.status == 0
    assert re.findall(r"(\S+) has no effect", outcome.err) == [flag]


def test_an_empty_list_as_csv_still_has_its_header(curator):
    curator(*NEW)
    assert curator("subjects", "p.curator", "--format", "CSV").out == "label,uri,tags,topic_ids\n"


def test_the_commands_and_options_of_release_1_remain(curator):
    advice = "reference semantic encoder vocabulary vocabulary-code vocabulary-language encoding"
    reading = "sheet topics-as ldavis-from"
    records = "records id-column title-column text-column records-sheet encoding"
    joining = f"doc-topics weights match-by {records}"
    training = "topics iterations seed keep-names drop-names use-subjects stop-word"
    marc = "changed-only provenance no-provenance organisation utf8"
    for command, options in {
        "demo": "",
        "score": f"format {advice} {reading}",
        "index": "column",
        "new": f"model {advice} {reading} {joining}",
        "train": f"{advice} {records} {training}",
        "add": joining,
        "review": "label heading approve junk reset",
        "status": "format",
        "export": f"format threshold dry-run base-uri {marc}",
        "ratings": "save",
        "intrusion": "intruders seed rank-by",
        "ask": "rater intruders seed",
        "merge": "encoding",
        "compare": "",
        "sizes": "folder",
        "retrain": "without junk topics",
        "carry": "",
    }.items():
        offered = re.findall(r"--([\w-]+)", curator(command, "--help").out)
        assert set(offered) >= {"help", *options.split()}


def test_the_help_names_every_export_format(curator):
    assert set(re.findall(r"[\w-]+", curator("export", "--help").out)) >= FORMATS.keys()


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        (["--version"], ["numpy", "curator.cli.scoring"]),
        (["--help"], ["numpy"]),
        (["score", "keys.txt"], ["scipy", "curator.project", "curator.cli.projects"]),
        (["index", "s.store", "keys.txt"], ["scipy", "curator.advice", "curator.cli.projects"]),
    ],
)
def test_a_command_loads_only_what_it_uses(curator, arguments, unused):
    script = "import sys; from curator.cli import main; main(); print(*sys.modules)"
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    printed = subprocess.check_output([sys.executable, "-c", script, *arguments], env=environment)
    assert set(printed.decode().split()).isdisjoint(unused)
