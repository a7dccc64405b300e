"""The files in which MALLET gives topics: its keys, its word-topic counts and its XML reports."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from curator.importing.assembly import KEPT_WORDS, FoundTopic, Ranking, assemble, unweighted
from curator.importing.cells import NUMBER, is_fraction, topic_id
from curator.importing.model_file import ModelFile
from curator.io.tables import parse_number
from curator.topics import TOP_WORDS, TopicModel

# Tabs turn into spaces when the lines are pasted from a terminal or a web page.
_KEYS = re.compile(rf" *(?P<id>\d{{1,9}})[ \t]+(?P<alpha>{NUMBER}|[\d,]+\.\d+)(?P<words>[ \t].*|)")
_LOG = ("<", "[beta", "Total time")
_COUNTS = re.compile(r"\s*\d+\s+(\S+(?: [^\s:]+){0,5}?)((?:\s+\d{1,5}:\d{1,12})*)\s*")
_REPORTS = {"model": "diagnostics", "topicModel": "topic report", "topics": "phrase report"}
_ROOT = re.compile(r"<(model|topicModel|topics)>\s*<topic\s")
_ID = re.compile(r"""\bid=['"]([^'"]{1,40})['"]""")
_WORD = re.compile(r"<word\b([^<>]{0,2000})>(.{0,300}?)</word>")
_WEIGHT = re.compile(r"""\b(?:count|weight)=['"]([^'"]{1,40})['"]""")
_ESCAPE = re.compile(r"&(amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


def read_keys(file: ModelFile) -> TopicModel | None:
    """A topic's number, its alpha and its words, on each line."""
    matches = [match for line in file.first_lines if (match := _KEYS.fullmatch(line))]
    if len(matches) < len(file.first_lines) / 2 or not _are_keys(matches):
        return None
    alphas: list[float] = []

    def topics() -> Iterator[FoundTopic]:
        for number, line in file.lines():
            if match := _KEYS.fullmatch(line):
                alphas.append(parse_number(match["alpha"]) or 0.0)
                words = match["words"].split(None, 2 * KEPT_WORDS)[: 2 * KEPT_WORDS]
                yield str(int(match["id"])), unweighted(words)
            # A title may stand above the keys, and MALLET's log around them.
            elif (alphas or re.match(r"\d+\t", line)) and not line.lstrip().startswith(_LOG):
                raise file.damaged(f"line {number:,} is not a topic's number, alpha and words")

    model = assemble(file, "MALLET topic keys", topics())
    *others, last = (len(topic.words) for topic in model.topics)
    # MALLET ends every line, and puts a space after every word.
    if file.ends_mid_line and others and last < min(others):
        if matches[0][0].endswith(" ") or min(others) == max(others) >= TOP_WORDS:
            cause = f"the file is cut short, in the middle of topic {model.topics[-1].id}."
            raise file.error(cause)
        file.note("the last topic has fewer words than the others. The file may be cut short.")
    return replace(model, alphas=tuple(alphas))


def _are_keys(matches: list[re.Match[str]]) -> bool:
    """Other tables start with two numbers too, but have more cells, or weights, or commas."""
    lists = [match["words"].strip() for match in matches]
    seconds = [word for words in lists for word in words.split(None, 2)[1:2]]
    if all(map(is_fraction, seconds)) or any("\t" in words for words in lists):
        return False
    if lists[0].startswith(("[", '"')) or ", " in lists[0]:
        return False
    alphas = [match["alpha"] for match in matches]
    is_numbered = [int(match["id"]) for match in matches] == list(range(len(matches)))
    are_alphas = all(map(is_fraction, alphas)) or len(set(alphas)) == 1 < len(alphas)
    return (is_numbered and are_alphas) or all("\t" in m[0][: m.start("alpha")] for m in matches)


def read_counts(file: ModelFile) -> TopicModel | None:
    """A word's index, the word, then 'topic:count' for each topic, on each line."""
    counted = [line for line in file.first_lines if (match := _COUNTS.fullmatch(line)) and match[2]]
    if len(counted) <= len(file.first_lines) / 2:
        return None
    ranking, has_begun = Ranking(file, later_wins=True, smoothed=False), False
    for number, line in file.lines():
        match = _COUNTS.fullmatch(line)
        if match and (match[2] or " " not in match[1]) and not match[1].endswith(":"):
            has_begun = True
            for pair in match[2].split():
                topic, _, count = pair.partition(":")
                ranking.add(str(int(topic)), match[1], int(count))
        elif has_begun:
            raise file.damaged(f"line {number:,} is not a word and its counts")
    return assemble(file, "MALLET word-topic counts", ranking.topics())


def read_report(file: ModelFile) -> TopicModel | None:
    """The diagnostics, topic report or phrase report.

    MALLET writes words into these without escaping them, so no XML parser can be relied on to read
    them. Their layout is fixed and flat, and is matched as text.
    """
    opening = "".join(line[:2000] for line in file.first_lines[:12])
    if not file.is_markup or not (root := _ROOT.search(opening)):
        return None
    text = file.text()
    if f"</{root[1]}>" not in text[-2000:]:
        raise file.error("the file is cut short, before the end of its topics.")
    topics = map(_reported_topic, enumerate(re.split(r"<topic\s", text)[1:]))
    return assemble(file, f"MALLET {_REPORTS[root[1]]}", topics)


def _reported_topic(numbered: tuple[int, str]) -> FoundTopic:
    place, element = numbered
    name, words = _ID.search(element, 0, 2000), []
    for attributes, escaped in _WORD.findall(element):
        weight = _WEIGHT.search(attributes)
        word = _ESCAPE.sub(lambda escape: html.unescape(escape[0]), escaped)
        words.append((word, parse_number(weight[1]) if weight else None))
    return topic_id(name[1]) if name else str(place), words
