"""What the librarian can decide about subjects. Each public decision is one undoable step."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict

from curator.project.history import Change, Step
from curator.project.project import Project
from curator.project.review import Review, Standing, required_subject
from curator.project.subjects import own_subjects
from curator.project.verdicts import moved_verdicts
from curator.strings import counted
from curator.subjects import Heading, Subject, label_key
from curator.tagging.data import CUTOFFS

_MOST_EXAMPLES = 300


def accept(project: Project, subjects: Sequence[Subject]) -> Step | None:
    """Approve subjects, and let each find its own records."""

    def changes() -> Iterator[Change]:
        for subject in distinct_subjects(map(required_subject, subjects), own_subjects(project)):
            yield from _accepted(project, subject)

    return project.history.apply(f"Accept {_which(subjects)}", changes())


def accept_as(project: Project, proposed: Sequence[Subject], to: Subject) -> Step | None:
    """Accept a subject in place of these proposals, which are turned down."""

    def changes() -> Iterator[Change]:
        (new,) = distinct_subjects([required_subject(to)], own_subjects(project))
        for subject in proposed:
            yield from moved_verdicts(project, subject.key, new.key)
            yield _standing(Standing(subject, "rejected"))
        yield from _accepted(project, new)

    return project.history.apply(f"Accept {_which(proposed)} as “{to.label}”", changes())


def reject(project: Project, subjects: Sequence[Subject]) -> Step | None:
    """Turn proposals down, or withdraw subjects from their topics and records.

    A topic that is left with no subject is reopened. Verdicts are kept, in case a subject returns.
    """

    def changes() -> Iterator[Change]:
        for subject in subjects:
            yield from _replaced_in_topics(project, subject.key, None)
            yield _standing(Standing(subject, "rejected"))

    return project.history.apply(f"Reject {_which(subjects)}", changes())


def reopen(project: Project, subjects: Sequence[Subject]) -> Step | None:
    """Forget that subjects were accepted or rejected."""
    changes = [Change("standings", (subject.key,), None) for subject in subjects]
    return project.history.apply(f"Reopen {_which(subjects)}", changes)


def rename(
    project: Project, subjects: Sequence[Subject], to: str | Heading | Subject
) -> Step | None:
    """Give subjects another name or heading, with their topics and verdicts.

    Subjects that come to share a name are merged. Where their verdicts differ, those of the subject
    that had the name win.
    """
    wanted = required_subject(to)
    own = own_subjects(project)
    is_merge = len(subjects) > 1 or (wanted.key in own and wanted.key != subjects[0].key)

    def changes() -> Iterator[Change]:
        (new,) = distinct_subjects([wanted], own_subjects(project), keeping=subjects)
        for subject in subjects:
            yield from _renamed(project, subject, new)
        if new.key in own_subjects(project):
            yield from approval_changes(project, new)

    wording = "Merge {} into “{}”" if is_merge else "Rename {} to “{}”"
    return project.history.apply(wording.format(_which(subjects), wanted.label), changes())


def distinct_subjects(
    subjects: Iterable[Subject], own: Mapping[str, Subject], keeping: Sequence[Subject] = ()
) -> tuple[Subject, ...]:
    """Each subject once. A typed label stands for the project's one heading with that text.

    One that is typed over a subject in `keeping` is meant as free text, and stays so.
    """
    kept = {subject.key for subject in keeping}

    def meant(subject: Subject) -> Subject:
        if subject.heading:
            return subject
        alike = [s for s in own.values() if s.heading and label_key(s.label) == subject.key]
        return alike[0] if len(alike) == 1 and alike[0].key not in kept else subject

    return tuple({subject.key: subject for subject in map(meant, subjects)}.values())


def approval_changes(project: Project, subject: Subject) -> Iterator[Change]:
    """What follows from approving a subject: it is not rejected, and it is the one of its name."""
    standing = project.standings().get(subject.key)
    if standing and standing.decision in ("rejected", "carried"):
        yield Change("standings", (subject.key,), None)
    typed = own_subjects(project).get(label_key(subject.label))
    if subject.heading and typed and not typed.heading:
        yield from _renamed(project, typed, subject)


def review_change(topic_id: str, review: Review) -> Change:
    return Change("reviews", (topic_id,), None if review == Review() else asdict(review))


def _accepted(project: Project, subject: Subject) -> Iterator[Change]:
    yield from approval_changes(project, subject)
    earlier = project.standings().get(subject.key)
    yield _standing(Standing(subject, "accepted", earlier.examples if earlier else ()))


def _renamed(project: Project, old: Subject, new: Subject) -> Iterator[Change]:
    """Move a subject's topics, verdicts and standing to another."""
    standings = project.standings()
    yield from _replaced_in_topics(project, old.key, new)
    yield from moved_verdicts(project, old.key, new.key)
    moving, present = standings.get(old.key), standings.get(new.key)
    if moving is None or moving.decision == "rejected":
        return
    yield Change("standings", (old.key,), None)
    is_accepted, examples = moving.decision == "accepted", moving.examples
    if old.key != new.key:
        if is_accepted:
            examples = _examples(project, old) or examples
        if present and present.decision == "accepted":
            theirs = _examples(project, new) or present.examples
            is_accepted, examples = True, tuple(dict(theirs + examples).items())
    yield _standing(Standing(new, "accepted" if is_accepted else "by hand", examples))


def _examples(project: Project, subject: Subject) -> tuple[tuple[int, float], ...]:
    """Its surest stored tags, as `Standing.examples`."""
    from curator.project.stored_scores import stored_scores

    records, confidences = stored_scores(project, subject.key)
    sure = confidences >= CUTOFFS[project.settings().sureness]
    keys = project.catalogue.edition.keys[records[sure][:_MOST_EXAMPLES]]
    return tuple(zip(keys.tolist(), confidences[sure].tolist(), strict=False))


def _replaced_in_topics(project: Project, key: str, new: Subject | None) -> Iterator[Change]:
    for topic_id, review in project.reviews().items():
        if any(subject.key == key for subject in review.subjects):
            yield review_change(topic_id, review.replacing(key, new))


def _standing(standing: Standing) -> Change:
    return Change("standings", (standing.subject.key,), asdict(standing))


def _which(subjects: Sequence[Subject]) -> str:
    return f"“{subjects[0].label}”" if len(subjects) == 1 else counted(len(subjects), "subject")
