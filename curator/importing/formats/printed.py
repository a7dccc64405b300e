"""Topics as programs print them: under headings such as 'Topic 3:', or as a matrix.

This covers gensim's and scikit-learn's examples, gensim's log, stm's `labelTopics` and tomotopy.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from curator.importing.assembly import KEPT_WORDS, FoundTopic, assemble, unweighted
from curator.importing.cells import (
    TOPIC,
    WeightedWord,
    is_formula,
    is_fraction,
    is_prose,
    parse_word_list,
)
from curator.importing.model_file import ModelFile
from curator.io.tables import parse_number
from curator.topics import TopicModel

_HEADING = re.compile(
    rf"[\s#*=>|\"'-]{{0,12}}(?:\[1\] \")?(?:.{{0,60}}?\b(?:for|in|of|LDA|NMF|LSI|LSA|INFO ?:) )?"
    rf"{TOPIC}(?: (?:no|nr|id|number)\.?)?[ _:#]{{0,4}}(-?\d{{1,9}})(?!\d|\s*[,;]|\.\d|\t+[^\t]+\t)"
    r"(?: ?\([^()]{0,80}\))?(?: (?:top )?(?:\d+ )?(?:key)?(?:words|terms)(?=:|$))?"
    r"(?:\*\*)?(?: ?[:.)|=–-]+>?(?:\*\*)?|\s|$)(.*)",
    re.IGNORECASE,
)
_TOMOTOPY = re.compile(r"\| +#(\d{1,9}) \([\d, ]+\) :(.*)")
_CAPTION = re.compile(r"[\s#>]*(?:top )?(?:key)?(?:words?|terms?) ?:", re.IGNORECASE)
_STM = re.compile(r"[\s#>]*(?:Marginal )?Highest Prob:(.*)", re.IGNORECASE)
_RULE = re.compile(r"[\s=*_|#\"-]*")
_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,3}[.)])\s+(?=[^\W\d])")
_MATRIX_HEADER = re.compile(r"[ #>]*(?:Topic[ _#]{0,3}\d{1,9} *)+\\?", re.IGNORECASE)
_MATRIX_ROW = re.compile(r"[ #>]*(?:\[\d+,\]|(?:Word ?)?\d+) +(.*)")


def read_matrix(file: ModelFile) -> TopicModel | None:
    """What R prints for `terms`, and pandas for a frame: columns of topics, in blocks."""
    lines = file.first_lines[:20]
    has_header = any(_MATRIX_HEADER.fullmatch(x) and len(re.findall(r"\d+", x)) > 1 for x in lines)
    if not has_header or not any(map(_MATRIX_ROW.fullmatch, lines)):
        return None
    topics: list[tuple[str, list[WeightedWord]]] = []
    block = topics[:]
    for number, line in file.lines():
        if _MATRIX_HEADER.fullmatch(line):
            block = [(name, []) for name in re.findall(r"\d+", line)]
            topics += block
        elif row := _MATRIX_ROW.fullmatch(line):
            cells = re.findall(r'"([^"]*)"', row[1]) or row[1].split()
            if len(cells) != len(block):
                raise file.error(f"line {number:,} does not have a word for each topic.")
            for (_, words), cell in zip(block, cells, strict=True):
                words.append((cell, None))
    return assemble(file, "printed matrix of words", topics)


def read_headings(file: ModelFile) -> TopicModel | None:
    lines = file.first_lines
    if any(line.startswith(("<Basic Info>", "<Topics>")) for line in lines):
        found = (_TOMOTOPY.match(line) for _, line in file.lines())
        topics = ((match[1], parse_word_list(match[2])) for match in found if match)
        return assemble(file, "tomotopy summary", topics)
    starts = [place for place, line in enumerate(lines) if _heading(line)]
    if not starts or (len(starts) == 1 and starts[0] > 1) or starts[0] > 30:
        return None
    if starts[0] and re.search(r"[\t;]|,\S", lines[starts[0] - 1].strip("\t;, ")):
        return None  # That is the header of a table.
    if any(_STM.match(line) for line in lines):
        return assemble(file, "stm labelTopics", _topics(file))
    if is_prose([match[2] if (match := _heading(x)) else x for x in lines[starts[0] :]]):
        return None
    is_gensim = any(is_formula(line) for line in lines)
    return assemble(file, "gensim topics" if is_gensim else "printed topics", _topics(file))


def _heading(line: str) -> re.Match[str] | None:
    match = _HEADING.match(line)
    # Several headings on a line are the header of a table.
    is_header = match and ":" not in line and re.search(rf"(?i){TOPIC}[ _#]*\d", match[2][:40])
    return None if is_header else match


def _topics(file: ModelFile) -> Iterator[FoundTopic]:
    name: str | None = None
    block: list[str] = []
    for _, line in file.lines():
        if match := _heading(line):
            if name is not None:
                yield name, _words(block)
            name, block = str(int(match[1])), [match[2]]
        elif len(block) <= 2 * KEPT_WORDS:
            block.append(line)
    if name is not None:
        yield name, _words(block)


def _words(block: Sequence[str]) -> list[WeightedWord]:
    """The words of one topic, from the rest of its heading and the lines below."""
    for line in block:
        if match := _STM.match(line):
            return unweighted(match[1].split(", "))
    for line in block:
        if caption := _CAPTION.match(line):
            block = [line[caption.end() :], *block[block.index(line) + 1 :]]
            break
    first, *below = (line.strip() for line in block)
    below = [_BULLET.sub("", line, count=1) for line in below if not _RULE.fullmatch(line)]
    if first.endswith("+") or (first.startswith("[") and not first.endswith("]")):
        return parse_word_list(" ".join([first, *below]))
    listed = [] if _RULE.fullmatch(first) else parse_word_list(first)
    # A few words beside the heading, with more below it, are the topic's name.
    if len(listed) > 3 or (listed and (not below or first[0].islower())):
        return listed
    if below and (below[0].startswith("[") or is_formula(below[0])):
        return parse_word_list(" ".join(below))
    if below and len(_line_of_words(below[0])) > 3:
        below = [below[0], *takewhile(lambda line: not line[0].isupper(), below[1:])]
    under = [word for line in below for word in _line_of_words(line)]
    return under if len(under) > len(listed) else listed


def _line_of_words(line: str) -> list[WeightedWord]:
    """Several words, or one with its weight before or after it."""
    parts = re.split(
        r"[\s,;:]+(?=[^\s,;:]+$)" if "\t" not in line else r"\t+", line[:300], maxsplit=1
    )
    word, weight = parts[0], parts[-1]
    if len(parts) == 2 and is_fraction(word) and parse_number(weight) is None:
        word, weight = weight, word
    is_weight = is_fraction(weight) or ("\t" in line and weight.isdigit())
    if len(parts) == 2 and is_weight and len(word.split()) <= 3:
        return [(word, parse_number(weight))]
    return parse_word_list(line)
