"""Words that do not belong with the rest of their topic, singly or as a second theme."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from curator.advice.scoring.assessment import Finding
from curator.advice.scoring.evidence import Doubles, Flags
from curator.advice.scoring.words import Word
from curator.strings import listed

# Log odds of belonging below which a word is highlighted.
_MISFIT_BELOW = -1.1
# A word with negative log odds is highlighted too, if it is this far below the median word.
_FAR_BELOW = 6.0
# One link this strong to a word that fits excuses it: 'rod' beside 'fishing'.
_CLOSE_LINK = 0.2
# A word is no misfit if this share of the topic's best records hold it. Two themes are one if this
# share hold words of both.
_MANY_RECORDS = 0.15
_FEWEST_WORDS = 4
_SMALLEST_THEME = 3
# Mean links within each of two themes, and between them.
_THEME_FROM = 0.57
_APART_BELOW = 0.36
# Three words out of ten are often linked by chance, so a small theme needs stronger links.
_SMALL_THEME_FROM = 0.7


def worst_words(
    words: Sequence[Word], fit: Doubles, links: Doubles, holds: Flags
) -> dict[str, str]:
    """The words that clearly do not fit, worst first, each with a sentence that says why.

    `holds` tells which of the topic's best records hold each word.
    """
    if len(words) < _FEWEST_WORDS:
        return {}
    order = np.argsort(fit, kind="stable").tolist()
    limit = min(0, max(_MISFIT_BELOW, fit[order[len(order) // 2]] - _FAR_BELOW))
    weak = [at for at in order[: (len(words) - 1) // 2] if fit[at] < limit]
    closest = np.delete(links, weak, axis=1).max(axis=1)
    in_records = (holds.mean(axis=1) >= _MANY_RECORDS) & [not word.is_debris for word in words]
    worst = [at for at in weak if closest[at] < _CLOSE_LINK and not in_records[at]]
    core = [words[at].text for at in sorted(order[len(worst) :][-3:])]
    return {words[at].text: _why(words[at], core) for at in worst}


def intruders(worst: Sequence[str]) -> Finding:
    verb = "does" if len(worst) == 1 else "do"
    reason = f"{listed(worst)} {verb} not fit with the other words."
    return Finding("intruders", reason, (tuple(worst),))


def two_themes(words: Sequence[Word], links: Doubles, holds: Flags) -> Finding | None:
    """The split into two groups that each hang together, and have little to do with each other."""
    if len(words) < 2 * _SMALLEST_THEME:
        return None
    first = _splits(len(words))
    second = 1 - first
    sizes, rest = first.sum(axis=1), second.sum(axis=1)
    to_first = first @ links
    within = np.minimum(
        (to_first * first).sum(axis=1) / (sizes * (sizes - 1)),
        (second @ links * second).sum(axis=1) / (rest * (rest - 1)),
    )
    between = (to_first * second).sum(axis=1) / (sizes * rest)
    best = int((within - 2 * between).argmax())
    small = min(sizes[best], rest[best]) == _SMALLEST_THEME
    if within[best] < (_SMALL_THEME_FROM if small else _THEME_FROM) or between[best] > _APART_BELOW:
        return None
    if ((first[best] @ holds) * (second[best] @ holds) > 0).mean() >= _MANY_RECORDS:
        return None
    one, other = (
        tuple(word.text for word, member in zip(words, side[best], strict=True) if member)
        for side in (first, second)
    )
    reason = f"Two themes are mixed: one of {listed(one)}, and one of {listed(other)}."
    return Finding("mixed", reason, (one, other))


@cache
def _splits(size: int) -> Doubles:
    """Each way to part the words in two, as a row with 1 for the group of the first word."""
    rows = np.arange(1, 1 << size, 2)[:, None] >> np.arange(size) & 1
    sizes = rows.sum(axis=1)
    return np.array(rows[np.minimum(sizes, size - sizes) >= _SMALLEST_THEME], float)


def _why(word: Word, core: Sequence[str]) -> str:
    if "function" in word.signs:
        return f"“{word.text}” is a stop word, which any text might use."
    if "boilerplate" in word.signs and word.is_debris:
        return f"“{word.text}” looks like markup or standard wording."
    if "fragment" in word.signs:
        return f"“{word.text}” looks like a scanning error or part of a word."
    return f"“{word.text}” has little to do with {listed(core)}."
