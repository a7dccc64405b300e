"""However a file is spoilt, each reader gives a sound result or a plain error."""

import random
import traceback

import pytest

from curator.errors import CuratorError
from curator.importing.read import read_doc_topics, read_model
from curator.progress import Progress
from curator.project.project import Project
from curator.records.read import read_records
from curator.reference.indexer import index
from curator.reference.store import Store
from curator.studies.merging import merge
from curator.topics import MIN_WEIGHT
from curator.vocabulary.completion import complete
from curator.vocabulary.library import import_vocabulary
from curator.vocabulary.vocabulary import Vocabulary
from tests.faults import samples
from tests.faults.children import cap, in_child, scaled
from tests.importing.samples import WORDS
from tests.projects import make_project, model_of


def model(path):
    topics = read_model(path).topics
    assert len({topic.id.encode() for topic in topics}) == len(topics) > 0
    assert all(word.encode().strip() for topic in topics for word in topic.words)


def doc_topics(path):
    found = read_doc_topics(path, model_of(map(" ".join, WORDS)))
    assert ((found.weights >= MIN_WEIGHT) & (found.weights <= 1)).all()
    assert set(found.topics) <= {0, 1, 2} and set(found.documents) <= set(range(found.count))
    assert found.names is None or len([name.encode() for name in found.names]) == found.count


def records(path):
    for record in read_records(path).records:
        assert record.id.encode()
        texts = [record.title, record.text, *(subject.text for subject in record.subjects)]
        assert b"\0" not in "".join(texts).encode()


def vocabulary(path):
    with Vocabulary.open(import_vocabulary(path)) as imported:
        assert imported.info.count > 0
        assert all(found.heading.text for found in complete(imported, "la"))
    imported.info.path.unlink()


def reference(path):
    store = path.with_name("fuzzed.store")
    store.unlink(missing_ok=True)
    index(store, [path])
    with Store.open(store) as opened:
        (counts,) = opened.counts([[("silk",), ("lace",)]])
    assert 0 <= counts.together.min() <= counts.together.max() <= counts.windows


def ratings(path):
    rated = path.with_name("rated.curator")
    with Project.open(rated) if rated.exists() else make_project(rated) as project:
        merge(project, [path], Progress())


def fuzz(report, read, sound, folder, inputs):
    """How many inputs were read, and one example of each kind of bug. The examples are kept."""
    accepted, bugs = 0, {}
    for name, data in sound.items():
        (folder / name).write_bytes(data)
        read(folder / name)
    for seed in range(inputs):
        name = list(sound)[seed % len(sound)]
        (path := folder / name).write_bytes(samples.mutated(sound[name], random.Random(seed)))
        report(path)
        cap()
        try:
            read(path)
            accepted += 1
        except CuratorError:
            pass
        except Exception as bug:
            kept = path.rename(folder / f"{seed}-{name}")
            trace = "".join(traceback.format_exception(bug, limit=-4, chain=False))
            bugs[str(traceback.extract_tb(bug.__traceback__)[-1])] = f"{kept}\n{trace}"
    return accepted, list(bugs.values())


@pytest.mark.parametrize(
    ("read", "sound", "inputs"),
    [
        (model, samples.models, scaled(230, 8000)),
        (doc_topics, samples.doc_topics, scaled(140, 5000)),
        (records, samples.records, scaled(300, 6000)),
        (vocabulary, samples.vocabularies, scaled(48, 1000)),
        (reference, samples.reference_sources, scaled(48, 1000)),
        (ratings, samples.ratings, scaled(36, 1000)),
    ],
    ids=["models", "doc-topics", "records", "vocabularies", "references", "ratings"],
)
def test_a_spoilt_file_gives_a_result_or_a_plain_error(tmp_path, read, sound, inputs):
    accepted, bugs = in_child(fuzz, read, sound(), tmp_path, inputs)
    print(f"{inputs} inputs, {accepted} read")
    if bugs:
        pytest.fail("\n".join(bugs), pytrace=False)
    assert 0 < accepted < inputs
