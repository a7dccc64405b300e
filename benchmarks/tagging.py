"""Tagging: its quality on collections that it was not fitted on, beside Annif, and at scale.

    python -m benchmarks.tagging fit FOLDER [SET...]
    python -m benchmarks.tagging held-out FOLDER [SET...]
    python -m benchmarks.tagging indexed FOLDER [SET...]
    python -m benchmarks.tagging annif FOLDER ANNIF [SET...]
    python -m benchmarks.tagging questions PROJECT
    python -m benchmarks.tagging scale PROJECT

A SET is a collection in ../shared/catalogued; the default is all five. Their projects are trained
once and kept in FOLDER. `fit` and `held-out` need the language model. ANNIF is the command of an
environment that has `annif[omikuji]`. PROJECT has approved subjects, and is copied.
"""

import json
import shutil
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import curator
from benchmarks import catalogued
from benchmarks.catalogued import SETS, TRIALS
from benchmarks.measure import ratio, run
from curator.progress import Progress
from curator.project.analysis import corpus_of
from curator.project.project import Project
from curator.project.subjects import approved_subjects
from curator.tagging.candidates import Approved
from curator.tagging.networks import NETWORKS_FILE
from curator.tagging.tagger import Tagger
from curator.vocabulary.library import import_vocabulary
from curator.vocabulary.vocabulary import Vocabulary

_ANNIF_PROJECTS = {
    "omikuji": "backend=omikuji\nngram=2",
    "mllm": "backend=mllm",
    "both": "backend=ensemble\nsources=omikuji:3,mllm:1",
}
_SUGGEST = """
import curator, json, sys
ids = json.load(open(sys.argv[2]))
with curator.open_project(sys.argv[1]) as project:
    found = [[each.uri for each in project.suggestions(id, 5)] for id in ids]
json.dump(found, open(sys.argv[3], "w"))
"""


def fit(folder, *names):
    """Replace the shipped networks."""
    from benchmarks.tagging_fit import as_json, examples_of, fit_networks

    examples = [examples_of(each) for each in _load(folder, names).values()]
    NETWORKS_FILE.write_text(as_json(fit_networks(examples)), "utf-8")


def held_out(folder, *names):
    """Each collection is tagged by networks that were fitted on the others."""
    from benchmarks.tagging_fit import examples_of, fit_networks

    loaded = _load(folder, names)
    examples = {trial: examples_of(each) for trial, each in loaded.items()}
    for name in names or SETS:
        networks = fit_networks([each for trial, each in examples.items() if trial[0] != name])
        for trial in (trial for trial in TRIALS if trial[0] == name):
            own, tagger = loaded[trial], loaded[trial].tagger(networks=networks)
            approved = catalogued.decide(own, tagger)
            figures = catalogued.hour(own, tagger, approved)
            slips = catalogued.hour(own, tagger, approved, mistakes=0.05)
            figures |= {f"with_slips_{k}": v for k, v in slips.items() if k.startswith("checked")}
            figures |= catalogued.half(own, own.tagger(every=1, networks=networks))
            print(*trial, json.dumps({k: round(v, 3) for k, v in figures.items()}), flush=True)


def indexed(folder, *names):
    """Tags for the other records, where half of them came with their subjects."""
    for name in names or SETS:
        print(name, catalogued.half_indexed(catalogued.load(name, False, Path(folder))), flush=True)


def _load(folder, names):
    trials = (trial for trial in TRIALS if trial[0] in (names or SETS))
    return {trial: catalogued.load(*trial, Path(folder)) for trial in trials}


def annif(folder, command, *names):
    """Neither side is charged for importing the vocabulary."""
    for name in names or SETS:
        rows, uris = catalogued.read_rows(name), catalogued.uris_by_label(name)
        for row in rows:
            row["uris"] = {uris[label] for label in row["subjects"].split("|")}
        shown = [row for row in rows if catalogued.is_shown(row["id"])]
        hidden = [row for row in rows if not catalogued.is_shown(row["id"])]
        with TemporaryDirectory() as scratch:
            project = catalogued.trained(name, False, Path(folder), half=True)
            ids, out = Path(scratch, "ids.json"), Path(scratch, "out.json")
            ids.write_text(json.dumps([row["id"] for row in hidden]))
            ours = run([sys.executable, "-c", _SUGGEST, shutil.copy(project, scratch), ids, out])
            truths = [row["uris"] for row in hidden]
            figures = catalogued.score_offers(json.loads(out.read_text()), truths)
            print(f"{name}, ours: {figures}, {ours}", flush=True)
            theirs, figures = _annif(command, Path(scratch), name, uris, shown, hidden)
        print(f"{name}, Annif: {figures}; our time over its: {ratio(ours, *theirs)}", flush=True)


def _annif(annif, folder, name, uris, shown, hidden):
    language = "sv" if name.endswith("-sv") else "en"
    used = set().union(*(row["uris"] for row in shown + hidden))
    # As for the published baseline, LCSH is cut down to what Annif can load.
    plain = (x for x in uris.items() if name != "nist" or x[1] in used or not {*"(-"} & {*x[0]})
    (folder / "vocab.tsv").write_text("".join(f"<{u}>\t{label}\n" for label, u in plain), "utf-8")
    for part, rows in (("shown", shown), ("hidden", hidden)):
        lines = (
            " ".join(f"{row['title']} {row['text']}".split())
            + f"\t{' '.join(f'<{uri}>' for uri in row['uris'])}\n"
            for row in rows
        )
        (folder / f"{part}.tsv").write_text("".join(lines), "utf-8")
    common = f"language={language}\nvocab=v\nanalyzer=simplemma({language})"
    projects = (f"[{id}]\nname={id}\n{common}\n{own}\n" for id, own in _ANNIF_PROJECTS.items())
    (folder / "projects.cfg").write_text("".join(projects))
    # Annif wants NLTK's sentence splitter. With empty tables it works, and needs no download.
    (punkt := folder / "tokenizers" / "punkt_tab" / "english").mkdir(parents=True)
    for table in ("abbrev_types.txt", "collocations.tab", "ortho_context.tab", "sent_starters.txt"):
        (punkt / table).touch()
    command = [shutil.which("env"), "-C", folder, f"NLTK_DATA={folder}", Path(annif).absolute()]
    run([*command, "load-vocab", "v", "vocab.tsv", "--language", language])
    costs = [run([*command, "train", id, "shown.tsv"]) for id in ("omikuji", "mllm")]
    wanted = ["-m", "Precision@1", "-m", "F1@5", "--metrics-file", "metrics.json"]
    costs.append(run([*command, "eval", "both", "hidden.tsv", "--limit", "5", *wanted]))
    return costs, json.loads((folder / "metrics.json").read_text())


def questions(path):
    """The time from an answer to the next question, which has been chosen in its light."""
    chance, seconds = np.random.default_rng(0), []
    with (
        TemporaryDirectory() as scratch,
        curator.open_project(shutil.copy(path, scratch)) as project,
    ):
        (asked,) = project.questions(1)
        for _ in range(100):
            began = time.process_time()
            is_right = bool(chance.random() < asked.confidence)
            project.answer([(asked.record_id, asked.uri or asked.label, is_right)])
            (asked,) = project.questions(1)
            seconds.append(time.process_time() - began)
    middle, ninth = (1000 * statistics.quantiles(seconds, n=10)[at] for at in (4, 8))
    print(
        f"ms of CPU: median {middle:.0f}, nine in ten {ninth:.0f}, most {1000 * max(seconds):.0f}"
    )


def scale(path):
    """The tagger's whole work with all of LCSH: on a tenth of a project's records, and on all."""
    vocabulary = import_vocabulary(catalogued.FOLDER / "nist-vocabulary.tsv.gz")
    command = [sys.executable, "-m", "benchmarks.tagging", "work"]
    with TemporaryDirectory() as scratch:
        copy = shutil.copy(path, scratch)
        tenth, whole = (run([*command, copy, vocabulary, parts]) for parts in (10, 1))
    print(f"A tenth: {tenth}\nAll: {whole}\nTen times the records: {ratio(whole, tenth)}")


def work(path, vocabulary, parts):
    progress, approved = Progress(), []
    with Project.open(Path(path)) as project, Vocabulary.open(Path(vocabulary)) as headings:
        count = len(project.catalogue) // int(parts)
        for each in approved_subjects(project).values():
            records, weights = project.catalogue.weights(each.topic_ids[0])
            kept = records < count
            approved.append(Approved(each.subject, records[kept], np.float32(weights[kept])))
        corpus = corpus_of(project, progress).take(np.arange(count))
        tagger = Tagger(corpus, None, [()] * count, headings, None, progress)
        tagger.learn(approved, [], progress)
        tagger.proposals(100, (), progress)
        tagger.suggestions(tagger.questions(100, Progress())[0].record, 5, progress)


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (fit, held_out, indexed, annif, questions, scale, work)
    }
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    parts[sys.argv[1].replace("-", "_")](*sys.argv[2:])
