"""New models of a project's records. Each is a new project, and the old one is only read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from curator.errors import FileError
from curator.progress import Progress
from curator.project.carrying import carried_changes, renamed_keys
from curator.project.create import train_project
from curator.project.history import Change
from curator.project.paths import free_path
from curator.project.project import Project
from curator.project.review import Review, Settings
from curator.project.stored_advice import load_sources
from curator.records.record import Collection
from curator.strings import counted, listed
from curator.studies.compare import ModelSummary, summarise
from curator.text.words import split_words
from curator.topics import Topic
from curator.training.settings import MAX_TOPICS, MIN_TOPICS, TrainingSettings

_SIZE_FACTORS = (0.5, 0.75, 1, 1.5, 2)
_SHARE_OF_TRAINING = 0.9


def training_settings(project: Project) -> TrainingSettings:
    """How the model was trained; for one made elsewhere, the defaults at the same size."""
    if stored := project.fact("training"):
        return TrainingSettings.from_json(stored)
    return TrainingSettings(topics=_within_limits(len(project.topics)))


def usual_sizes(topics: int) -> list[int]:
    """Round numbers from half to twice the present size."""
    step = 1 if topics < 20 else 5 if topics < 100 else 10
    return sorted({_within_limits(step * round(topics * f / step)) for f in _SIZE_FACTORS})


def unwanted_words(
    topics: Mapping[str, Topic], reviews: Mapping[str, Review], junk_ids: Iterable[str]
) -> list[str]:
    """The struck-out words, then the top words of these topics.

    A junk topic's word is spared if an approved topic has it too, even in a phrase.
    """
    struck = [word for review in reviews.values() for word in review.struck]
    approved = (id for id, review in reviews.items() if review.decision == "approved")
    kept = (entry for id in approved for entry in reviews[id].kept_words(topics[id]))
    needed = {word for entry in kept for word in split_words(entry)}
    junk = [entry for id in junk_ids for entry in reviews[id].kept_words(topics[id])]
    return list(dict.fromkeys(struck + [w for w in junk if not needed.issuperset(split_words(w))]))


def records_to_train_on(project: Project) -> Collection:
    """Raises `FileError` if the project has no text."""
    source = project.record_source()
    # Documents known only by name have text if the doc-topics held it, as BERTopic's do.
    if source is None or (source.kind == "names" and not project.catalogue.get([0])[0].text):
        cause = "it has no records with text to train on. Add the records to the project first."
        raise FileError(project.path, cause)
    return Collection(source, project.catalogue)


def retrain(
    project: Project,
    target: Path,
    progress: Progress,
    *,
    without: Sequence[str] = (),
    topics: int | None = None,
) -> str:
    """Train as before, also leaving out these words. Returns a summary for the user.

    The new project has the same records, references, vocabulary, tagging settings and verdicts.
    """
    settings = training_settings(project)
    settings = replace(settings, stop_words=tuple(dict.fromkeys([*settings.stop_words, *without])))
    if topics is not None:
        settings = replace(settings, topics=topics)
    records, files = records_to_train_on(project), project.source_files()
    sources = load_sources(project)
    trained = train_project(
        target, records, settings, progress, files=files, sources=sources, earlier=project
    )
    usual = asdict(Settings())
    chosen = {k: value for k, value in asdict(project.settings()).items() if value != usual[k]}
    # Tagging by weight only keeps the tags of a version 1 model as they were.
    chosen.pop("tag_by", None)
    with Project.open(target) as new:
        changes = [Change("settings", (key,), value) for key, value in chosen.items()]
        changes += carried_changes(project, new, renamed_keys(project, new, progress) or {})
        new.history.apply("Keep the earlier project’s settings and corrections", changes)
    found = f"Found {counted(len(trained.model.topics), 'topic')}"
    return f"{found}, without {listed(without, 12)}." if without else f"{found}."


def try_sizes(
    project: Project, sizes: Sequence[int], folder: Path, progress: Progress
) -> Iterator[ModelSummary]:
    """Train and judge a model of each size. Those that are finished outlast a failure or a stop."""
    for size in sizes:
        TrainingSettings(topics=size)  # Refuses a bad size before any time is spent.
    with progress.in_stages() as begin:
        for size in sorted(set(sizes)):
            target = free_path(folder, f"{project.path.stem}, {size} topics")
            begin(_SHARE_OF_TRAINING / len(set(sizes)))
            retrain(project, target, progress, topics=size)
            begin((1 - _SHARE_OF_TRAINING) / len(set(sizes)))
            yield summarise(target, load_sources(project), project.settings(), progress)


def _within_limits(topics: int) -> int:
    return min(MAX_TOPICS, max(MIN_TOPICS, topics))
