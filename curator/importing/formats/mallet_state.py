"""MALLET's sampling state: a line for each token, with its document, its word and its topic."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

import numpy as np

from curator.importing.assembly import FoundTopic, Ranking, assemble, check_count
from curator.importing.model_file import ModelFile
from curator.importing.raw_doc_topics import RawDocTopics
from curator.io.tables import parse_number
from curator.topics import MIN_WEIGHT, TopicModel

FORMAT = "MALLET state"

_MOST_EMPTY = 100_000


def is_state(file: ModelFile) -> bool:
    return any(x.startswith("#doc source pos typeindex type topic") for x in file.first_lines[:3])


def read_topics(file: ModelFile) -> TopicModel | None:
    if not is_state(file):
        return None
    state = _State(file)
    for _ in state.tokens():
        pass
    return replace(assemble(file, FORMAT, state.topics()), alphas=tuple(state.alphas))


def read_weights(file: ModelFile) -> RawDocTopics | None:
    """Each document's tokens are counted, and smoothed by alpha as MALLET does."""
    if not is_state(file):
        return None
    state = _State(file)
    raw = RawDocTopics(file, FORMAT, "dense" if state.alphas else "sparse", first=0)
    for topic in range(len(state.alphas)):
        raw.column(str(topic))
    alphas = np.maximum(state.alphas, 0)
    for document, tokens in groupby(state.tokens(), itemgetter(0)):
        number, _, name = document.partition(" ")
        skipped = int(number) - raw.count if number.isdecimal() and len(number) < 10 else -1
        if not 0 <= skipped <= _MOST_EMPTY:
            raise file.error(f"its documents are out of order at “{document[:80]}”.")
        # A document with no tokens has no lines, but keeps its number.
        for _ in range(skipped):
            raw.new_document("")
        row = raw.new_document(name)
        counts = Counter(map(itemgetter(1), tokens))
        total = counts.total() + alphas.sum()
        for topic in {*counts, *np.flatnonzero(alphas >= MIN_WEIGHT * total).tolist()}:
            prior = alphas[topic] if state.alphas else 0
            raw.add(row, str(topic), (counts[topic] + prior) / total)
    if not file.is_trial:
        raw.words = {name: [word for word, _ in words[:3]] for name, words in state.topics()}
    return raw


class _State:
    """One pass over a state file. `topics` is complete once `tokens` has been run through."""

    def __init__(self, file: ModelFile) -> None:
        self._file = file
        self._counts: Counter[tuple[int, str, int]] = Counter()
        line = next((line for line in file.first_lines[:5] if line.startswith("#alpha")), "")
        self.alphas = [parse_number(alpha) or 0.0 for alpha in line.partition(":")[2].split()]
        check_count(file, len(self.alphas))

    def tokens(self) -> Iterator[tuple[str, int]]:
        """Each token's document, as its number and source, and its topic."""
        counts, known = self._counts, range(len(self.alphas) or 1 << 15)
        for number, line in self._file.lines():
            if line[0] == "#":
                continue
            try:
                # From the right, since a source may hold spaces.
                document, _, index, word, last = line.rsplit(None, 4)
                topic = known.index(int(last))
                counts[int(index), word, topic] += 1
            except ValueError:
                raise self._file.damaged(f"line {number:,} is not a token and its topic") from None
            yield document, topic

    def topics(self) -> list[FoundTopic]:
        # MALLET itself puts the later of two equally frequent words first.
        ranking = Ranking(self._file, later_wins=True, smoothed=False)
        for (_, word, topic), count in sorted(self._counts.items()):
            ranking.add(str(topic), word, count)
        found = dict(ranking.topics())
        names = [str(topic) for topic in range(len(self.alphas))] or list(found)
        return [(name, found.get(name, [])) for name in names]
