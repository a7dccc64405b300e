"""An invented collection in memory. Record `n` is about theme `n` modulo three."""

from contextlib import ExitStack

import pytest

from curator.progress import Progress
from curator.records.record import ExistingSubject
from curator.tagging.tagger import Tagger
from curator.text.corpus import analyse
from curator.vocabulary.library import import_vocabulary
from curator.vocabulary.vocabulary import Vocabulary
from tests.themes import rows_of


@pytest.fixture
def make_tagger(tmp_path):
    """`more` are the titles of further records, and `given` some records' subjects, by number."""
    with ExitStack() as stack:

        def make(count=120, more=(), given=None, headings="", name="list.txt", language="en"):
            texts = [(row["title"], row["abstract"]) for row in rows_of(range(count))]
            texts += [(title, "") for title in more]
            corpus = analyse([(*text, language) for text in texts])
            existing = [
                [_existing(label) for label in (given or {}).get(number, ())]
                for number in range(len(texts))
            ]
            vocabulary = None
            if headings:
                (tmp_path / name).write_text(headings, "utf-8")
                path = import_vocabulary(tmp_path / name)
                vocabulary = stack.enter_context(Vocabulary.open(path))
            tagger = Tagger(corpus, None, existing, vocabulary, None, Progress())
            tagger.learn([], [], Progress())
            return tagger

        yield make


def _existing(label):
    return ExistingSubject(label) if isinstance(label, str) else label
