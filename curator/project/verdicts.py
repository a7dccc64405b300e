"""The librarian's yes or no on tags. A verdict belongs to a record and a subject, not a model."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import NamedTuple

from curator.project.history import Change, Step
from curator.project.project import Project
from curator.project.review import SPOT_CHECK, Standing, required_subject, topic_key
from curator.project.subjects import approved_subjects
from curator.strings import counted
from curator.subjects import Subject
from curator.tagging.data import Origin, Verdict


class Answer(NamedTuple):
    record: int
    subject: Subject
    is_right: bool
    origin: Origin = "question"


def load_verdicts(project: Project, *subject_key: str, binding: bool = False) -> list[Verdict]:
    """The verdicts on the present records: all, or one subject's.

    With `binding`, only those that settle whether their tag goes out.
    """
    stored = sorted(project.history.read("verdicts", *subject_key).items())
    numbers = project.catalogue.numbers_of_keys(record for (_, record), _ in stored).tolist()
    skips_spot_checks = binding and project.settings().tag_by == "weight"
    return [
        Verdict(number, key, is_right, "question" if origin == SPOT_CHECK else origin)
        for number, ((key, _), (is_right, origin)) in zip(numbers, stored, strict=True)
        if number >= 0 and not (skips_spot_checks and is_right and origin == SPOT_CHECK)
    ]


def verdicts_on(project: Project, subject_key: str) -> dict[int, bool]:
    """The records that were given this subject (True) or denied it (False)."""
    return {v.record: v.is_right for v in load_verdicts(project, subject_key, binding=True)}


def verdict_on(project: Project, subject_key: str, record: int) -> bool | None:
    """As `verdicts_on`, for one record: quick however many verdicts there are."""
    stored = project.history.get("verdicts", subject_key, _key(project, record))
    if stored is None or (stored == [True, SPOT_CHECK] and project.settings().tag_by == "weight"):
        return None
    return bool(stored[0])


def verdicts_of_record(project: Project, record: int) -> dict[str, bool]:
    """As `verdict_on`, for every subject that has one on this record, by its key."""
    query = "SELECT subject FROM verdicts WHERE record = ?"
    subjects = project.file.column(query, _key(project, record))
    found = ((subject, verdict_on(project, subject, record)) for subject in subjects)
    return {subject: verdict for subject, verdict in found if verdict is not None}


def answer(project: Project, answers: Sequence[Answer]) -> Step | None:
    """Say whether tags are right, as one step. A yes approves no subject."""
    changes = [
        Change("verdicts", (subject.key, _key(project, record)), [is_right, origin])
        for record, subject, is_right, origin in answers
    ]
    name = f"Check {counted(len(answers), 'tag')}"
    if len(answers) == 1:
        record, subject, is_right, _ = answers[0]
        said = "right" if is_right else "wrong"
        name = f"Mark “{subject.label}” as {said} on {_which(project, [record])}"
    return project.history.apply(name, changes)


def set_tags(
    project: Project, subject: Subject | str, records: Sequence[int], tagged: bool | None
) -> Step | None:
    """Put a subject on records or take it off. None leaves it to the program again.

    A subject that is not approved yet becomes so, for these records alone.
    """
    subject = required_subject(subject)
    changes = _hand_verdicts(project, subject.key, records, tagged)
    if tagged and changes and subject.key not in approved_subjects(project):
        changes.insert(0, Change("standings", (subject.key,), asdict(Standing(subject, "by hand"))))
    name = _step_name(project, f"“{subject.label}”", records, tagged)
    return project.history.apply(name, changes)


def set_topic_tags(
    project: Project, topic_id: str, records: Sequence[int], tagged: bool | None
) -> Step | None:
    """As `set_tags` for a topic's label, which it need not have yet. This approves nothing."""
    review = project.review(topic_id)
    what = f"“{review.label}”" if review.label else f"the tag of topic {topic_id}"
    changes = _hand_verdicts(project, topic_key(topic_id, review), records, tagged)
    return project.history.apply(_step_name(project, what, records, tagged), changes)


def moved_verdicts(project: Project, old_key: str, new_key: str) -> Iterator[Change]:
    """The changes that give one subject's verdicts to another, whose own verdicts win."""
    if old_key == new_key:
        return
    present = project.history.read("verdicts", new_key)
    for (_, record), value in project.history.read("verdicts", old_key).items():
        yield Change("verdicts", (old_key, record), None)
        if (new_key, record) not in present:
            yield Change("verdicts", (new_key, record), value)


def _key(project: Project, record: int) -> int:
    return int(project.catalogue.edition.keys[record])


def _hand_verdicts(
    project: Project, subject_key: str, records: Sequence[int], tagged: bool | None
) -> list[Change]:
    value = None if tagged is None else [tagged, "hand"]
    return [Change("verdicts", (subject_key, _key(project, record)), value) for record in records]


def _step_name(project: Project, what: str, records: Sequence[int], tagged: bool | None) -> str:
    wording = {
        True: "Add {} to {}",
        False: "Remove {} from {}",
        None: "Let the program decide {} on {}",
    }
    return wording[tagged].format(what, _which(project, records))


def _which(project: Project, records: Sequence[int]) -> str:
    if len(records) == 1:
        return f"record {project.catalogue.ids(records)[0]}"
    return counted(len(records), "record")
