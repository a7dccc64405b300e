"""Junk that shows in the words themselves, however well they go together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from curator.advice.scoring.assessment import Finding, JunkKind
from curator.advice.scoring.words import Sign, Word
from curator.strings import listed


class _Rule(NamedTuple):
    kind: JunkKind
    sign: Sign
    condemns: float
    """The share of words from which the topic is junk, whatever its rating."""
    explains: float
    """The share from which this is named as a cause of a poor rating."""
    sentence: str


_PROSE = "{words} are everyday words that any text might use."
_STANDARD = "{words} look like markup or standard wording."
_RULES = (
    _Rule("numerals", "numeral", 0.55, 0.35, "{words} are numbers or dates, and name no subject."),
    _Rule("boilerplate", "boilerplate", 0.5, 0.3, _STANDARD),
    _Rule("foreign", "foreign", 0.5, 0.4, "{words} are {language} function words, not subjects."),
    _Rule("fragments", "fragment", 0.4, 0.3, "{words} look like scanning errors or bits of words."),
    _Rule("names", "name", 0.5, 0.4, "{words} are people’s names, with no subject to join them."),
    _Rule("prose", "function", 0.55, 0.4, _PROSE),
    _Rule("prose", "general", 0.85, 0.5, _PROSE),
)
_NEVER_SUBJECTS = ("numerals", "boilerplate")
# A topic is junk if this many of its first words are numbers or standard wording.
_LEADING = 4
_HINT = 0.4
_FEWEST = 3
# Words that are harmless alone are standard wording when there is hardly anything else.
_ALL_STANDARD = 0.9
# The names in a topic rated this well usually share a subject, such as composers.
_GOOD_FROM = 2.45
_NAMES_IN_GOOD = 0.85


def findings_by_sign(
    words: Sequence[Word], rating: float, *, poor: bool = False, leeway: float = 0
) -> list[Finding]:
    """The kinds of junk that the words show, plainest first. Any of them makes the topic junk.

    A `poor` topic needs fewer such words. `leeway` is added to each rule's `condemns`.
    """
    seen = []
    for rule, shown in _suspected(words):
        needed, language = rule.explains if poor else rule.condemns + leeway, ""
        if rule.kind == "foreign":
            language = _commonest_language(shown)
            shown = [word for word in shown if language in word.languages]
        elif rule.kind == "names" and rating >= _GOOD_FROM:
            shown, needed = [word for word in shown if not word.is_famous], _NAMES_IN_GOOD
        share = _count(shown, rule.sign) / len(words)
        if rule.kind == "boilerplate" and len(shown) >= (_ALL_STANDARD + leeway) * len(words):
            share = max(share, needed)
        if rule.kind in _NEVER_SUBJECTS and leeway <= 0 and _leads(words, shown, rule.sign):
            share = max(share, needed)
        if len(shown) >= _FEWEST and share >= needed:
            texts = tuple(word.text for word in shown)
            reason = rule.sentence.format(words=listed(texts), language=language)
            seen.append((share - rule.explains, Finding(rule.kind, reason, (texts,))))
    findings: list[Finding] = []
    blamed: set[str] = set()
    for _, finding in sorted(seen, key=lambda each: -each[0]):
        fresh = set(finding.groups[0]) - blamed
        if 2 * len(fresh) > len(finding.groups[0]) and all(
            f.kind != finding.kind for f in findings
        ):
            findings.append(finding)
            blamed |= fresh
    return findings


def is_doubtful(words: Sequence[Word]) -> bool:
    """Whether so much of the topic is dates or standard wording that it cannot be called good."""
    return any(
        rule.kind in _NEVER_SUBJECTS
        and any(rule.sign in word.signs for word in shown)
        and _count(shown, rule.sign) >= rule.explains * len(words)
        for rule, shown in _suspected(words)
    )


def _suspected(words: Sequence[Word]) -> Iterator[tuple[_Rule, list[Word]]]:
    """Each rule whose sign enough of the words may show, with those words."""
    marked: dict[Sign, list[Word]] = {}
    for word in words:
        for sign in word.signs | word.hints:
            marked.setdefault(sign, []).append(word)
    if "foreign" in marked:  # Beside 'der', 'die' is German too.
        marked["foreign"] = [word for word in words if word.languages]
    return ((r, marked[r.sign]) for r in _RULES if len(marked.get(r.sign, ())) >= _FEWEST)


def _leads(words: Sequence[Word], shown: Sequence[Word], sign: Sign) -> bool:
    first = words[:_LEADING]
    return all(word in shown for word in first) and any(sign in word.signs for word in first)


def _count(shown: Sequence[Word], sign: Sign) -> float:
    """How many words show the sign.

    Each sure word lets one doubtful word count in full. Other doubtful words count for less.
    """
    vouched = min(2 * sum(sign in word.signs for word in shown), len(shown))
    return vouched + _HINT * (len(shown) - vouched)


def _commonest_language(words: Sequence[Word]) -> str:
    votes = Counter(language for word in words for language in word.languages)
    return votes.most_common(1)[0][0]
