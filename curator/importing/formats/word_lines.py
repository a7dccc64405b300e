"""Plain lines of words, one topic to a line. Almost any text is that, so it is tried last."""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice

from curator.importing.assembly import MAX_TOPICS, assemble, check_count
from curator.importing.cells import (
    TOPIC,
    counts_up,
    is_fraction,
    is_model_score,
    is_prose,
    parse_word_list,
)
from curator.importing.model_file import ModelFile
from curator.topics import TopicModel

_NUMBERED = re.compile(r"\s*(\d{1,9})([.):]\s*|\s+-\s+|\s+)(\S.*)")
_NAMED = re.compile(r"([^:\t]{1,60})(?::\s|\t)\s*(\S.*)")
_TITLE = re.compile(rf"^#\s|:\s*$|\b{TOPIC}s?\b|^[-=*_\s]+$", re.IGNORECASE)


def read_topics(file: ModelFile) -> TopicModel | None:
    sample = list(filterfalse(is_model_score, file.first_lines))
    tokens = [word for line in sample for word, _ in parse_word_list(line[:2000])]
    is_code = file.nested is not None or any(re.search(r'\{\s*"|": ', x) for x in sample[:5])
    if not tokens or is_code or is_prose(sample):
        return None
    if sum(map(is_fraction, tokens)) > len(tokens) / 2 or len(tokens) < 1.5 * len(sample):
        return None
    file.is_guess = True
    lines = list(islice(filterfalse(is_model_score, _unwrapped(file)), MAX_TOPICS + 10))
    while len(lines) > 1 and _is_title(lines[0], lines[1:20]):
        file.note_title(lines.pop(0))
    check_count(file, len(lines))
    topics = ((name, parse_word_list(text)) for name, text in _named(lines))
    model = assemble(file, "lines of words", topics)
    *others, last = (len(topic.words) for topic in model.topics)
    if file.ends_mid_line and len(others) > 2 and len(set(others)) == 1 and last < others[0]:
        file.note("the last topic has fewer words than the others. The file may be cut short.")
    return model


def _unwrapped(file: ModelFile) -> Iterator[str]:
    """The lines, with a printed list that runs over several put on one."""
    begun: list[str] = []
    for _, line in file.lines():
        begun.append(line)
        if not begun[0].startswith(("['", "[u'")) or line.rstrip().endswith("]"):
            yield " ".join(begun)
            begun.clear()
    if begun:
        raise file.error("the file is cut short, in the middle of a list of words.")


def _is_title(line: str, following: Sequence[str]) -> bool:
    """A title is unlike the lines below it in length, and looks like one too."""
    lengths = [len(parse_word_list(other)) for other in following[-10:]]
    usual = max(set(lengths), key=lengths.count)
    if line.startswith("# ") or line.rstrip().endswith(":"):
        return len(line.split()) != usual
    stands_out = line[0].isupper() and not following[-1].lstrip()[0].isupper()
    stands_out &= not line.istitle() or 2 * len(line.split()) <= usual
    is_odd = len(parse_word_list(line)) != usual and lengths.count(usual) > max(1, len(lengths) / 2)
    is_headed = _TITLE.search(line) is not None and not line[0].islower()
    return is_odd and (stands_out or is_headed)


def _named(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Each line's id and words. A number is an id only if every line has one."""
    numbered = [match for line in lines if (match := _NUMBERED.fullmatch(line))]
    if len(numbered) == len(lines):
        is_marked = all(match[2].strip() and match[2][-1].isspace() for match in numbered)
        is_worded = len(lines) > 2 or any(re.search("[a-z]", match[3]) for match in numbered[1:])
        if is_marked or (is_worded and counts_up([match[1] for match in numbered])):
            return [(str(int(match[1])), match[3]) for match in numbered]
    named = [match for line in lines if (match := _NAMED.fullmatch(line.strip()))]
    if len({m[1] for m in named if "\t" not in m[2] and ":" not in m[2]}) == len(lines):
        return [(match[1].strip(), match[2]) for match in named]
    return [(str(number), line) for number, line in enumerate(lines)]
