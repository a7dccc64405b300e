"""Reading a model and scoring its topics, with no project."""

import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from curator.advice.advice import Advice, Sources
from curator.advice.advisor import open_advisor
from curator.api.results import Label, ScoredTopic, Topic
from curator.importing import read
from curator.importing.options import ReadOptions
from curator.progress import Progress
from curator.text.encoder import download_encoder
from curator.vocabulary.library import import_vocabulary

StrPath = str | PathLike[str]

_COMMA_BETWEEN_WORDS = re.compile(r",(?!\d)")


def score(
    topics: Iterable[Topic | Sequence[str] | str],
    *,
    reference: StrPath | None = None,
    vocabulary: StrPath | None = None,
    semantic: bool = False,
) -> list[ScoredTopic]:
    """Advice on each topic, in the order given.

    A topic is a `Topic`, a list of words, or a string of them. `reference` is a store made by
    `curator index`. `semantic` uses the language model, and downloads it the first time.
    """
    if isinstance(topics, str | Mapping):
        raise TypeError(f"score takes a list of topics, not a {type(topics).__name__}")
    given = [_topic(number, topic) for number, topic in enumerate(topics)]
    progress = warning_progress()
    if semantic:
        download_encoder(progress)
    sources = Sources(
        Path(reference) if reference else None,
        import_vocabulary(Path(vocabulary), progress) if vocabulary else None,
        semantic,
    )
    with open_advisor(sources) as advisor:
        advice = advisor.advise([topic.words for topic in given], progress)
    return [
        ScoredTopic(topic.id, topic.words, **advice_fields(each))
        for topic, each in zip(given, advice, strict=True)
    ]


def read_model(path: StrPath, *, encoding: str | None = None) -> list[Topic]:
    """The topics in any tool's file or folder."""
    model = read.read_model(Path(path), warning_progress(), ReadOptions(encoding))
    return [Topic(topic.id, topic.words) for topic in model.topics]


def _topic(number: int, topic: Topic | Sequence[str] | str) -> Topic:
    if isinstance(topic, Topic):
        return topic
    if isinstance(topic, str):
        phrases = _COMMA_BETWEEN_WORDS.split(topic)
        topic = phrases if len(phrases) > 1 else topic.split()
    # A table pads its shorter rows with None or NaN. Only NaN is unequal to itself.
    words = [word for word in topic if word is not None and word == word]
    if any(isinstance(word, tuple | list) for word in words):
        raise TypeError(f"a topic is a list of words without their weights, not of {words[0]!r}")
    return Topic(str(number), tuple(filter(None, (str(word).strip() for word in words))))


def advice_fields(advice: Advice) -> dict[str, Any]:
    labels = (
        Label(s.text, s.source, (s.heading and s.heading.uri) or None) for s in advice.suggestions
    )
    return {**advice.public_scores(), "labels": tuple(labels)}


def warning_progress() -> Progress:
    return Progress(on_warning=warnings.warn)
