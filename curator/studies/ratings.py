"""People's ratings of topics, as in Newman et al. (2010), section 4."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import mode
from typing import Any

from curator.advice.labels.suggestion import Suggestion
from curator.errors import CuratorError
from curator.io.database import reading
from curator.project.history import Change, Step
from curator.project.project import Project
from curator.project.review import clean_label
from curator.strings import fold, listed
from curator.studies.answers import rater_name, raters, shuffled
from curator.subjects import label_key
from curator.topics import TOP_WORDS, Topic

SCALE = {1: "Not useful", 2: "Partly useful", 3: "Useful"}
QUESTION = "How useful would these words be as one subject?"

_BLOCK_SIZE = 20


@dataclass(frozen=True)
class Rating:
    """One person's view of one topic. Words are spelt as in the topic."""

    score: int
    best_word: str = ""
    worst_words: tuple[str, ...] = ()
    label: str = ""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Rating":
        return cls(data["score"], data["best_word"], tuple(data["worst_words"]), data["label"])

    def checked_json(self, topic: Topic) -> dict[str, Any]:
        """The rating as it is stored. Raises `CuratorError` if it cannot be one of `topic`."""
        words = topic.words[:TOP_WORDS]
        if self.score not in SCALE:
            raise CuratorError(f"A rating is 1, 2 or 3, not “{self.score}”.")
        if strays := [w for w in (self.best_word, *self.worst_words) if w and w not in words]:
            raise CuratorError(f"The words of topic {topic.id} do not include {listed(strays)}.")
        if self.best_word in self.worst_words:
            raise CuratorError(f"“{self.best_word}” cannot be both the best word and a worst one.")
        return {
            "score": self.score,
            "best_word": self.best_word,
            "worst_words": [word for word in words if word in self.worst_words],
            "label": clean_label(self.label),
        }


Ratings = dict[str, dict[str, Rating]]
"""By rater, then by topic id."""


def load_ratings(project: Project) -> Ratings:
    ratings: Ratings = {}
    for (rater, topic_id), stored in project.history.read("ratings").items():
        ratings.setdefault(rater, {})[topic_id] = Rating.from_json(stored)
    return ratings


def rate(project: Project, rater: str, topic_id: str, rating: Rating) -> Step | None:
    """Save a rating, replacing that rater's earlier one of the topic."""
    name = rater_name(rater, raters(project))
    answer = rating.checked_json(project.topic(topic_id))
    change = Change("ratings", (name, topic_id), answer)
    return project.history.apply(f"{name} rates a topic", [change])


def remove_ratings(project: Project, rater: str) -> Step | None:
    """Take out all of one rater's ratings, as the paper did with its two outliers."""
    changes = [Change("ratings", key, None) for key in project.history.read("ratings", rater)]
    return project.history.apply(f"Remove the ratings of {rater}", changes)


def rating_order(topic_ids: Iterable[str], rater: str) -> list[str]:
    """The topics shuffled for one rater.

    Everyone's first twenty are the same topics in another order, and so on, so that raters who
    stop early can still be compared.
    """
    common = shuffled(topic_ids, "ratings")
    blocks = (common[start : start + _BLOCK_SIZE] for start in range(0, len(common), _BLOCK_SIZE))
    return [topic_id for block in blocks for topic_id in shuffled(block, fold(rater))]


def colleagues_labels(project: Project, topic_id: str) -> list[Suggestion]:
    """The labels that raters gave the topic, the commonest first, less any never to suggest."""
    with reading(project.path):
        rows = project.file.rows("SELECT * FROM ratings WHERE topic_id = ?", topic_id)
        labels = [(rater, json.loads(value)["label"]) for rater, _, value in rows]
    never = set(map(label_key, project.settings().never_suggest))
    votes: dict[str, dict[str, str]] = {}
    for rater, label in sorted(labels):
        if label and label_key(label) not in never:
            votes.setdefault(label_key(label), {})[rater] = label
    suggestions = []
    for by_rater in sorted(votes.values(), key=len, reverse=True):
        source = " and ".join(by_rater) if len(by_rater) <= 2 else f"{len(by_rater)} colleagues"
        suggestions.append(Suggestion(mode(by_rater.values()), source))
    return suggestions
