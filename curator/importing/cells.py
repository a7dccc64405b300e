"""What a cell or a line holds: a topic's number, a weight, or a list of words."""

import ast
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress

from curator.io.tables import parse_number

WeightedWord = tuple[str, float | None]
"""A word, and its weight where one is given."""

TOPIC = (
    r"(?:topic|thema|thème|theme|tema|tópico|topico|sujet|onderwerp|aihe|тема|cluster|component)"
)
NUMBER = r"[-+]?(?:\d{1,30}(?:[.,]\d{0,60})?|\.\d{1,60})(?:[eE][-+]?\d{1,3})?"

MISSING = frozenset(["", "na", "nan", "n/a", "none", "null", "-", "?"])
"""Cells, in lower case, that stand for no weight."""

_INTEGER = re.compile(r"(-?\d{1,18})(?:[.,]0{1,20})?(?:[eE]\+(0\d))?")
_LABEL = re.compile(rf"(?:{TOPIC}[\s_.#:]{{0,3}}|[vxtk#]_?)-?(\d{{1,9}})\s?:?", re.IGNORECASE)
_OUTLIER = re.compile(rf"{TOPIC}[ _]-1:?", re.IGNORECASE)
_TERM = re.compile(rf'({NUMBER})\s?\*\s?(?:"(.{{0,200}}?)"(?=\s*(?:\+|[,;]*$))|([^\s"]+))')
_QUOTED = r"""'(?:[^'\\]|\\.){0,200}'|"(?:[^"\\]|\\.){0,200}\""""
_LIST_ITEM = re.compile(rf"({_QUOTED})|(?<![\w.])(-?\d+\.?\d*(?:[eE][-+]?\d+)?)")
_LIST_START = re.compile(
    r"""(?:c?\(|\[|\{)[\s\[(]*(?:(?:np\.\w+\()?-?[\d.]|(?:u|np\.str_\()?['"])"""
)
_WEIGHTED = re.compile(
    rf"\s*(\S[^(:=]{{0,80}}?)\s?(?:\(({NUMBER}%?)\)|[:=]\s?({NUMBER}%?))(?:\s*[,;|]|\s|$)"
)
_SCORE = re.compile(
    rf"[\w #-]{{0,30}}(?:coherence|perplexity|likelihood|topic diversity)"
    rf"[\w ()-]{{0,30}}[:=][\s,]*{NUMBER}",
    re.IGNORECASE,
)
_SEPARATORS = ("\t", ";", "|", ",", " - ", " + ", "、", "，")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_SENTENCE_END = re.compile(r"[^\W\d_]{3}[.!?][\"”’)]?(?:\s+[^\W\d_a-z]|\s*$)|[。！？]")


def integer(text: str) -> int | None:
    """The whole number in a cell, which a spreadsheet may have written as '3.0' or '3E+00'."""
    match = _INTEGER.fullmatch(text.replace("\N{MINUS SIGN}", "-"))
    if match is None:
        return None
    return int(match[1]) * 10 ** int(match[2]) if match[2] else int(match[1])


def labelled_number(text: str) -> int | None:
    """3 for 'Topic 3', 'topic_03', '#3' or R's 'V3'; None for anything else, '3' included."""
    match = _LABEL.fullmatch(text)
    return None if not match else -1 if _OUTLIER.fullmatch(text) else int(match[1])


def topic_number(text: str) -> int | None:
    number = integer(text)
    return labelled_number(text) if number is None else number


def topic_id(text: str) -> str:
    """The id that a cell gives: its number, or else its text."""
    number = topic_number(text)
    return text if number is None else str(number)


def counts_up(cells: Sequence[str], least: int = 1) -> bool:
    """Whether the cells are 0, 1, 2... or 1, 2, 3..., and there are at least `least` of them."""
    first = integer(cells[0]) if len(cells) >= least else None
    return first in (0, 1) and all(integer(c) == n for n, c in enumerate(cells, first or 0))


def parse_word_list(text: str) -> list[WeightedWord]:
    """The words in one line or cell. Phrases stay whole wherever more than spaces divides them."""
    text = text.strip()
    if _TERM.match(text):
        return [(m[3] or m[2], parse_number(m[1])) for m in _TERM.finditer(text)]
    if _LIST_START.match(text) and (words := _listed(text)):
        return words
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    if words := _weighted(text):
        return words
    pieces = _pieces(text)
    pairs = [piece.rpartition(" ") for piece in pieces]
    if all(word and is_fraction(weight) for word, _, weight in pairs):
        return [(word, parse_number(weight)) for word, _, weight in pairs]
    return parse_word_cells(pieces)


def parse_word_cells(cells: Sequence[str]) -> list[WeightedWord]:
    """The words in a run of cells: one in each, perhaps with its weight in it or beside it."""
    cells = [cell for cell in cells if cell]
    if all(re.fullmatch(_QUOTED, cell) for cell in cells):
        cells = list(map(_unquoted, cells))
    for words, figures in ((cells[::2], cells[1::2]), (cells[1::2], cells[::2])):
        if len(words) == len(figures) and _are_weights(figures, words):
            return list(zip(words, map(parse_number, figures), strict=True))
    weighted = []
    for cell in cells:
        found = parse_word_list(cell) if _TERM.match(cell) else _listed(cell) or _weighted(cell)
        if len(found) != 1 or found[0][1] is None:
            return [(cell, None) for cell in cells]
        weighted += found
    return weighted


def is_formula(text: str) -> bool:
    """Whether the text holds gensim's '0.035*"silk" + 0.016*"lace"'."""
    return re.search(r"\d\s?\*\s?\S+ \+ -?\d", text[:1000]) is not None


def is_model_score(line: str) -> bool:
    """Whether the line is like 'Coherence: 0.4', which scripts print beside their topics."""
    return _SCORE.fullmatch(line.strip(" \t,")) is not None


def is_fraction(text: str) -> bool:
    return parse_number(text) is not None and not text.lstrip("-+").isdigit()


def is_share(text: str) -> bool:
    return is_fraction(text) and (parse_number(text) or 0) <= 1


def is_prose(lines: Sequence[str]) -> bool:
    """Whether these are sentences. A topic may hold stop words, but has no full stops."""

    def is_sentence(line: str) -> bool:
        words = line.split()
        capitals = sum(word[0].isupper() for word in words)
        is_cased = 0 < capitals <= 0.7 * len(words) or "。" in line
        return is_cased and _SENTENCE_END.search(line) is not None

    sample = [line[:2000] for line in lines[:200]]
    return sum(len(line) for line in sample if is_sentence(line)) > 0.3 * sum(map(len, sample))


def _are_weights(figures: Sequence[str], words: Sequence[str]) -> bool:
    """Whether every other cell is a weight. A junk topic may have numerals among its words."""
    sizes = [abs(size) for size in map(parse_number, figures) if size is not None]
    if len(sizes) < len(figures) or 2 * sum(parse_number(w) is None for w in words) <= len(words):
        return False
    is_sorted = sorted(sizes) in (sizes, sizes[::-1])
    return all(size < 1 for size in sizes) or (is_sorted and len(words) > 2)


def _listed(text: str) -> list[WeightedWord]:
    """The words in a printed list. Not `literal_eval`: numpy and R print their own ways."""
    items = _LIST_ITEM.findall(text) if _LIST_START.match(text) else []
    words = [_unquoted(quoted) for quoted, _ in items if quoted]
    weights = [parse_number(number) for _, number in items if number]
    if len(weights) == len(words):
        return list(zip(words, weights, strict=True))
    return [(word, None) for word in words]


def _unquoted(quoted: str) -> str:
    if "\\" in quoted:
        with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(quoted))
    return quoted[1:-1]


def _weighted(text: str) -> list[WeightedWord]:
    """'silk (0.3), lace (0.2)' or 'silk:0.3 lace:0.2'; nothing unless all of it is so."""
    words: list[WeightedWord] = []
    position = 0
    while match := _WEIGHTED.match(text, position):
        words.append((match[1], parse_number(match[2] or match[3])))
        position = match.end()
    is_one_phrase = len(words) == 1 and len(words[0][0].split()) > 3
    is_numerals = all(word.isdigit() for word, _ in words)
    return [] if text[position:].strip() or is_one_phrase or is_numerals else words


def _pieces(text: str) -> list[str]:
    tokens = text.split()
    for separator in _SEPARATORS:
        parts = _COMMA.split(text) if separator == "," and " " in text else text.split(separator)
        pieces = [piece for part in parts if (piece := part.strip())]
        # A mark that stands alone just once is one of the topic's words.
        is_word = tokens.count(separator.strip()) == 1 == len(parts) - 1
        if len(pieces) > 1 and 3 * len(pieces) >= len(tokens) and not is_word:
            return pieces
    return tokens
