"""Which tags to ask about: those whose answers settle the most others, and a few at random."""

import heapq
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import tee
from typing import TypeVar

import numpy as np
from scipy.special import expit

from curator.progress import Progress
from curator.tagging.arrays import Array
from curator.tagging.data import CATALOGUED, Question
from curator.tagging.posterior import Posterior

_Item = TypeVar("_Item")

# One question in so many is drawn at random: more at first, so that an estimate comes soon.
_FIRST_QUESTIONS, _FIRST_SAMPLE_EVERY, _SAMPLE_EVERY = 40, 4, 14
_POOL = 60
# How much the answered tag itself counts, and how gradually a tag gains worth at the cut-off.
_OWN_WEIGHT, _SOFTNESS = 1.3, 0.07
_LEAST_CHANCE = 0.2


class SubjectQuestions:
    """The questions on one subject, worked out as far as they are wanted."""

    def __init__(self, posterior: Posterior, cutoff: float) -> None:
        self._posterior, self._cutoff = posterior, cutoff
        records, confidences = posterior.scores
        is_open = (confidences < CATALOGUED) & ~np.isin(records, list(posterior.verdicts))
        self._records, self._confidences = records[is_open], confidences[is_open]
        self._worthiest = self._best_first()

    def __iter__(self) -> Iterator[Question]:
        """The worthiest first. Those that one pass has worked out are kept for the next."""
        self._worthiest, again = tee(self._worthiest)
        return again

    def drawn(self) -> Iterator[tuple[int, Question]]:
        """The tags that would go out, in the order of a random draw, each with its ticket."""
        for ticket, at in zip(*self._draw, strict=True):
            yield int(ticket), self._question(at, True, 0.0)

    @cached_property
    def _draw(self) -> tuple[Array, Array]:
        """Each tag has a fixed place in the draw, so the sample follows the tags as they change."""
        going = self._records[self._confidences >= self._cutoff].astype(np.uint64)
        seed = zlib.crc32(self._posterior.subject.key.encode(errors="replace"))
        tickets = going + np.uint64(seed << 32)
        for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0x9E3779B97F4A7C15):
            tickets = (tickets ^ tickets >> np.uint64(31)) * np.uint64(factor)
        order = np.argsort(tickets)
        return tickets[order], order

    def _question(self, at: int, is_sample: bool, worth: float) -> Question:
        record, confidence = int(self._records[at]), float(self._confidences[at])
        return Question(record, self._posterior.subject, confidence, is_sample, worth)

    def _pool(self) -> tuple[Array, Array, Array]:
        """Some open tags that stand for them all, thickest near the cut-off.

        Returns their indexes, their places among the candidates, and how many each stands for.
        """
        candidates = self._posterior.candidates
        texts = candidates.collection.texts.of_record[self._records]
        distinct, firsts, copies = np.unique(texts, return_index=True, return_counts=True)
        places = candidates.texts.searchsorted(distinct)
        order = np.argsort(firsts)
        # An answer on one copy of a text serves for the others.
        order = order[self._posterior.answer_counts[places[order]] == 0]
        chances = self._confidences[firsts[order]]
        order = order[: max(10, np.count_nonzero(chances >= _LEAST_CHANCE))]
        closeness = 0.1 + np.exp(-(((chances[: len(order)] - self._cutoff) / 0.25) ** 2))
        steps = np.cumsum(closeness) / closeness.sum() * _POOL
        pool = np.flatnonzero(np.diff(np.floor(steps), prepend=-1))
        stands_for = np.add.reduceat(copies[order], pool).astype(np.float32)
        return firsts[order[pool]], places[order[pool]], stands_for

    def _best_first(self) -> Iterator[Question]:
        """Each question is weighed by how far either answer would move tags across the cut-off."""
        pool, places, stands_for = self._pool()
        if not len(pool):
            return
        covariance = self._posterior.covariance(places).astype(np.float32)
        chances, cutoff = self._confidences[pool], self._cutoff
        log_odds = np.log(chances / (1 - chances))
        own = _OWN_WEIGHT * (chances * (1 - cutoff) - np.maximum(chances - cutoff, 0))
        asked = np.zeros(len(pool), np.bool_)
        while not asked.all():
            information = chances * (1 - chances)
            damping = 1 / (1 + information * np.diag(covariance))
            moves = covariance * damping[:, None]
            if_yes = expit(log_odds + moves * (1 - chances[:, None]))
            if_no = expit(log_odds - moves * chances[:, None])
            mean = chances[:, None] * if_yes + (1 - chances[:, None]) * if_no
            gains = (
                chances[:, None] * _value(if_yes, cutoff)
                + (1 - chances[:, None]) * _value(if_no, cutoff)
                - _value(mean, cutoff)
            )
            worths = (own + gains @ stands_for - np.diag(gains)) / (1 - cutoff)
            best = int(np.where(asked, -1, worths).argmax())
            yield self._question(pool[best], False, float(worths[best]))
            asked[best] = True
            # Whatever the answer is, it will leave less doubt of the texts that are like this one.
            covariance = covariance - information[best] * np.outer(moves[best], covariance[best])


def _value(chances: Array, cutoff: float) -> Array:
    """What tags are worth: one goes out only if it reaches the cut-off."""
    over = chances - cutoff
    return np.asarray(over + np.sqrt(over**2 + _SOFTNESS**2)) / 2


def choose(
    by_subject: Sequence[SubjectQuestions], asked_before: int, limit: int, progress: Progress
) -> list[Question]:
    """The worthiest questions of all subjects, with the random ones in their turns."""

    def checked(items: Iterable[_Item]) -> Iterator[_Item]:
        """A merge begins by working out the first item of every subject, which takes a while."""
        progress.check()
        yield from items

    worthiest = heapq.merge(*map(checked, by_subject), key=lambda question: -question.worth)
    tickets = heapq.merge(*(checked(each.drawn()) for each in by_subject), key=lambda pair: pair[0])
    drawn = (question for _, question in tickets)
    chosen: dict[tuple[int, str], Question] = {}
    while len(chosen) < limit:
        progress.check()
        number = asked_before + len(chosen) + 1
        turn = number % (_FIRST_SAMPLE_EVERY if number <= _FIRST_QUESTIONS else _SAMPLE_EVERY) == 0
        first, second = (drawn, worthiest) if turn else (worthiest, drawn)
        question = next(first, None) or next(second, None)
        if not question:
            break
        chosen.setdefault((question.record, question.subject.key), question)
    return list(chosen.values())
