"""Which topic of a model each topic of a doc-topics file is, and whether both are of one run."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from curator.errors import FileError
from curator.importing.assembly import UNASSIGNED
from curator.importing.cells import integer
from curator.importing.raw_doc_topics import RawDocTopics
from curator.strings import counted, fold, listed
from curator.text.words import split_words
from curator.topics import TOP_WORDS, TopicModel


def topic_places(raw: RawDocTopics, model: TopicModel) -> list[int]:
    """For each of the file's labels, the index of its topic, or -1 if it is to be left out.

    Raises `FileError` if the file is of another run.
    """
    labels = [label for label in raw.labels if label != UNASSIGNED]
    if len(set(labels)) < len(labels):
        twice = Counter(labels).most_common(1)[0][0]
        raise raw.file.error(f"two columns are named for the topic “{twice}”.")
    found = (_by_number if _are_numbers(labels) else _by_name)(raw, labels, model)
    by_label = dict(zip(labels, found, strict=True))
    places = [by_label.get(label, -1) for label in raw.labels]
    _check_words(raw, model, places)
    _check_alphas(raw, model, places)
    return places


def same_run(one: TopicModel, other: TopicModel) -> bool:
    """Whether the topics that both models have start with much the same words, in order."""
    theirs = {topic.id: topic for topic in other.topics}
    pairs = [(topic, theirs[topic.id]) for topic in one.topics if topic.id in theirs]
    # One tool may count from 0 where another, showing the same model, counts from 1.
    if len(one.topics) == len(other.topics) > len(pairs):
        pairs = list(zip(one.topics, other.topics, strict=True))
    alike = 0
    for a, b in pairs:
        short, long = sorted((a.words, b.words), key=len)
        first = set(short[:TOP_WORDS])
        alike += 2 * len(first & set(long[: 3 * TOP_WORDS])) >= len(first)
    return bool(pairs) and alike >= 0.8 * len(pairs)


def _are_numbers(names: Sequence[str]) -> bool:
    return all(name == str(integer(name)) for name in names)


def _by_number(raw: RawDocTopics, labels: list[str], model: TopicModel) -> list[int]:
    ids = [topic.id for topic in model.topics]
    ours = list(map(int, ids)) if _are_numbers(ids) else range(len(ids))
    places = {number: place for place, number in enumerate(ours)}
    # gensim prints only some topics, so a model with gaps may lack its last topics too.
    has_gaps = min(ours) > 1 or max(ours) - min(ours) >= len(ours)
    given = [int(label) for label in labels]
    shift = _shift(raw, given, set(ours), has_gaps, model.format) if given else 0
    numbers = [number + shift for number in given]
    unknown, lacking = set(numbers) - set(ours), sorted(set(ours) - set(numbers))
    if unknown and not has_gaps and raw.layout != "dense":
        sign = f"they have a topic {max(unknown) - shift}, and the model's are"
        raise _another_run(raw, f"{sign} {min(ours)} to {max(ours)}")
    if (unknown and not has_gaps) or (lacking and _should_have(raw, numbers, lacking)):
        raise _another_size(raw, labels, model)
    if unknown:
        left_out = counted(len(unknown), "topic")
        raw.file.note(f"left out the weights of {left_out} that the model's file lacks.")
    if shift:
        pair = f"topic {min(given)} here was taken as the model's topic {min(numbers)}"
        raw.file.note(f"this file and the model count from different numbers, so {pair}.")
    elif lacking[:1] == [0] and raw.first is None and numbers:
        doubt = "If it counts topics from 1 and the model from 0, every tag will be wrong"
        raw.file.note(f"no document has topic 0. {doubt}: check a few topics' records.")
    return [places.get(number, -1) for number in numbers]


def _shift(raw: RawDocTopics, given: list[int], ours: set[int], has_gaps: bool, tool: str) -> int:
    """What to add to the file's numbers, since some tools count from 0 and some from 1."""
    first = min(given) if raw.layout == "dense" else raw.first
    if first is None:
        return next((shift for shift in (1, -1) if {n + shift for n in given} == ours), 0)
    if not has_gaps:
        return min(ours) - first if first <= 1 else 0
    if 0 in ours or tool.startswith(("gensim", "MALLET", "BERTopic")):
        return -first
    if raw.layout == "dense" and max(ours) == len(given):
        return 1 - first
    if first == 0:
        doubt = "the model's topics were taken to count from 0, though its file has no topic 0."
        raw.file.note(f"{doubt} If they count from 1, every tag will be wrong.")
    return 0


def _should_have(raw: RawDocTopics, numbers: list[int], lacking: list[int]) -> bool:
    """Whether the file lacks topics of the model that chance cannot have left out of it."""
    if raw.layout != "sparse" or not numbers or lacking[0] < max(numbers):
        return raw.layout == "dense"
    chance = (len(numbers) / (len(numbers) + len(lacking))) ** len(raw.values)
    return chance < 1e-4 and (len(lacking) > 1 or len(raw.values) > 2 * raw.count)


def _by_name(raw: RawDocTopics, labels: list[str], model: TopicModel) -> list[int]:
    """Columns named by a topic's id, or by its first words, in any order of columns."""
    by_id = {topic.id: [place] for place, topic in enumerate(model.topics)}
    by_start: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for place, topic in enumerate(model.topics):
        for start in {_words_in(topic.words[:length]) for length in range(1, TOP_WORDS + 1)}:
            by_start[start].append(place)
    found = {label: by_id.get(label) or by_start[_words_in([label])] for label in labels}
    if unknown := [label for label, places in found.items() if not places]:
        raise _another_run(raw, f"the model has no topic that starts {listed(unknown, 3)}")
    if shared := [label for label, places in found.items() if len(places) > 1]:
        cause = f"“{shared[0]}” starts more than one topic. Put the topic's number in its place."
        raise raw.file.error(cause)
    if raw.layout == "dense" and len(labels) != len(by_id):
        raise _another_size(raw, labels, model)
    return [places[0] for places in found.values()]


def _check_words(raw: RawDocTopics, model: TopicModel, places: Sequence[int]) -> None:
    """Where the file gives its topics' words, most topics must have the model's."""
    strange = []
    for label, place in zip(raw.labels, places, strict=True):
        given = _words_in(raw.words.get(label, ())[:TOP_WORDS])
        if place >= 0 and given:
            own = set(_words_in(model.topics[place].words[: 2 * TOP_WORDS]))
            if sum(word in own for word in given) < len(given) / 2:
                strange.append((" ".join(given[:3]), model.topics[place]))
    if len(strange) > len(raw.words) / 4:
        words, topic = strange[0]
        theirs = f"topic {topic.id} is “{words}” here"
        raise _another_run(raw, f"{theirs} and “{' '.join(topic.words[:3])}” in the model")


def _check_alphas(raw: RawDocTopics, model: TopicModel, places: Sequence[int]) -> None:
    """Two topics that a document never uses weigh in it exactly as their alphas do.

    So wherever the same ratio of two weights recurs, it must be the ratio of those alphas.
    """
    if raw.sample is None or len(set(model.alphas)) < 3:
        return
    rows = raw.sample[(raw.sample > 0).all(axis=1)]
    alphas = [model.alphas[place] if place >= 0 else 0 for place in places]
    agree, differ = 0, set()
    for column in range(len(alphas) - 1 if len(rows) else 0):
        pairs = np.unique(rows[:, column : column + 2], axis=0)
        ratios = Counter(np.round(np.log(pairs[:, 0] / pairs[:, 1]), 9).tolist())
        ratio, times = ratios.most_common(1)[0]
        # The keys round alphas to five decimals, which spoils the ratios of small ones.
        if times >= 4 and ratio and min(alphas[column : column + 2]) >= 0.002:
            if abs(ratio - np.log(alphas[column] / alphas[column + 1])) < 0.01:
                agree += 1
            else:
                differ.add(ratio)
    if len(differ) >= max(3, 4 * agree):
        raise _another_run(raw, "their smallest weights do not fit the alphas in the topic keys")


def _words_in(phrases: Sequence[str]) -> tuple[str, ...]:
    return tuple(split_words(fold(" ".join(phrases))))


def _another_size(raw: RawDocTopics, labels: list[str], model: TopicModel) -> FileError:
    sizes = f"they have {counted(len(labels), 'topic')} and the model has {len(model.topics):,}"
    return _another_run(raw, sizes)


def _another_run(raw: RawDocTopics, sign: str) -> FileError:
    cure = "Use the doc-topics that were written together with the model."
    return raw.file.error(f"these doc-topics are from another run: {sign}. {cure}")
