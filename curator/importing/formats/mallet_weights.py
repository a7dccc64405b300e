"""MALLET's doc-topics: a row number, a name, then topic-weight pairs or one weight a topic.

The header does not tell which: `infer-topics` writes dense rows under the header of pairs.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, islice

import numpy as np

from curator.importing.cells import is_share
from curator.importing.formats.weight_pairs import are_pairs
from curator.importing.model_file import ModelFile
from curator.importing.raw_doc_topics import RawDocTopics
from curator.io.tables import parse_number

_HEADER = re.compile(r"#doc[ \t]+(name|source)[ \t]+topic", re.IGNORECASE)
_COUNTER = re.compile(r"(\d+)[\t ]")


def read_weights(file: ModelFile) -> RawDocTopics | None:
    lines = [_split(line) for line in file.first_lines[:50] if _COUNTER.match(line)]
    sample = [(name, _cells(numbers)) for name, numbers in lines]
    has_header = any(map(_HEADER.match, file.first_lines[:5]))
    if not sample or not (has_header or _starts_as_mallet(file.first_lines[0], sample)):
        return None
    is_sparse = are_pairs([cells for _, cells in sample])
    raw = RawDocTopics(file, "MALLET doc-topics", "sparse" if is_sparse else "dense", first=0)
    if is_sparse:
        _read_pairs(raw)
    else:
        raw.labels = [str(topic) for topic in range(max(1, len(sample[0][1])))]
        _read_dense(raw)
    if file.ends_mid_line:
        file.note("its last line is unfinished, so the file may be cut short.")
    return raw


def _starts_as_mallet(line: str, sample: list[tuple[str, list[str]]]) -> bool:
    """Whether a file without a header starts with document 0: its name, then only numbers."""
    (name, cells), counter = sample[0], _COUNTER.match(line)
    is_first = counter is not None and (counter[1] == "0" or name.startswith("file:"))
    is_named = not any(is_share(name) for name, _ in sample)
    is_numeric = len(cells) > 1 and all(parse_number(cell) is not None for cell in cells)
    return is_first and is_named and is_numeric and any(map(is_share, cells))


def _read_pairs(raw: RawDocTopics) -> None:
    widths: Counter[int] = Counter()
    for number, text in _rows(raw):
        cells = _cells(text)
        # With no threshold every row has every topic.
        is_even = len(widths) == 1 and widths.total() > 5 and not raw.file.is_trial
        if raw.file.ends_mid_line and is_even and len(cells) < min(widths):
            raise raw.file.error(f"row {number:,} lacks some topics. The file is cut short.")
        widths[len(cells)] += 1
        raw.add_pairs(raw.count - 1, cells, number)


def _read_dense(raw: RawDocTopics) -> None:
    """numpy parses whole lines twice as fast as cells, which are needed only to name a fault."""
    rows = _rows(raw)
    while batch := dict(islice(rows, raw.batch_size)):
        try:
            texts = [text or "no weights" for text in batch.values()]  # It skips an empty line.
            values = np.loadtxt(texts, delimiter="\t", comments=None)
            values = values.reshape(len(batch), len(raw.labels))
        except ValueError:
            raw.add_dense((number, _cells(text)) for number, text in batch.items())
        else:
            raw.add_matrix(values, list(batch))


def _split(line: str) -> tuple[str, str]:
    """A line's name and numbers. Version 2.0.6 divides by spaces, which a name may hold too."""
    if "\t" in (line := line.rstrip()):
        name, _, numbers = line.partition("\t")[2].partition("\t")
        return name.strip(), numbers
    cells = line.split()
    start = len(cells)
    while start > 2 and parse_number(cells[start - 1]) is not None:
        start -= 1
    return " ".join(cells[1:start]), "\t".join(cells[start:])


def _cells(numbers: str) -> list[str]:
    return numbers.split("\t" if "\t" in numbers else None)


def _rows(raw: RawDocTopics) -> Iterator[tuple[int, str]]:
    file = raw.file
    for number, line in dropwhile(lambda item: not _COUNTER.match(item[1]), file.lines()):
        (name, numbers), counter = _split(line), _COUNTER.match(line)
        if (counter and counter[1] == "0" and raw.count) or _HEADER.match(line):
            cause = f"the documents start again at row {number:,}, so the file may hold two runs."
            raise file.error(cause)
        if not counter or (file.ends_mid_line and not numbers and not file.is_trial):
            raise file.damaged(f"row {number:,} is not a document's number, name and weights")
        raw.new_document(name)
        yield number, numbers
