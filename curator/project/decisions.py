"""What the librarian can decide about topics, and about the project as a whole.

Each function commits one named, undoable step, and returns it, or None if it changed nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from curator.errors import CuratorError, FileError
from curator.project.history import Change, Step
from curator.project.project import Project
from curator.project.review import (
    Carried,
    Decision,
    Review,
    as_subject,
    check_threshold,
    stand_in_key,
    topic_key,
)
from curator.project.subject_decisions import approval_changes, distinct_subjects, review_change
from curator.project.subjects import own_subjects
from curator.project.verdicts import moved_verdicts
from curator.strings import counted, listed
from curator.subjects import Heading, Subject
from curator.tagging.data import CUTOFFS

_MIN_KEPT_WORDS = 2
_SETTING_STEPS = {
    "threshold": "Set the tag threshold to {}",
    "cap": "Keep {} tags a record",
    "strictness": "Make the junk flag {}",
    "never_suggest": "Change the never-suggest list",
}


def decide(
    project: Project,
    topic_ids: Sequence[str],
    decision: Decision | None = None,
    label: str | Heading | Subject | None = None,
    *,
    also: Sequence[str | Heading | Subject] = (),
) -> Step | None:
    """Label the topics, decide them, or both. None leaves that part as it is.

    The label takes the place of a topic's first subject, and an empty one removes it. The subjects
    in `also` are added after those that it has. A topic that is approved with no subject at all
    takes those of its carried review.
    """
    subject = None if label is None else as_subject(label)
    others = tuple(each for each in map(as_subject, also) if each.label)
    which = _which(topic_ids)
    if decision is not None:
        name = {
            "approved": f"Approve {which}" + (f" as “{subject.label}”" if subject else ""),
            "junk": f"Mark {which} as junk",
            "unreviewed": f"Reopen {which}",
        }[decision]
    elif subject is None:
        name = f"Add {listed([each.label for each in others])} to {which}"
    else:
        name = (
            f"Label {which} “{subject.label}”" if subject.label else f"Remove the label of {which}"
        )

    def edit(_: str, review: Review) -> Review:
        subjects = review.subjects
        if subject is not None:
            subjects = (subject, *subjects[1:]) if subject.label else subjects[1:]
        elif decision == "approved" and review.carried and not (subjects or others):
            subjects = review.carried.subjects
        review = replace(review, subjects=subjects + others)
        return replace(review, decision=decision, carried=None) if decision else review

    return _edit(project, name, topic_ids, edit)


def remove_subject(project: Project, topic_id: str, subject: Subject) -> Step | None:
    """Take one subject off a topic. With its last, an approved topic is reopened."""
    name = f"Take “{subject.label}” off topic {topic_id}"
    return _edit(project, name, [topic_id], lambda _, review: review.replacing(subject.key, None))


def reset(project: Project, topic_ids: Sequence[str]) -> Step | None:
    """Forget the topics' decisions and subjects. Notes and struck-out words stay."""

    def edit(_: str, review: Review) -> Review:
        return replace(review, decision="unreviewed", subjects=(), carried=None)

    return _edit(project, f"Reset {_which(topic_ids)}", topic_ids, edit)


def junk_undecided(project: Project, topic_ids: Iterable[str]) -> Step | None:
    """Mark as junk those of the topics that have no decision yet."""
    reviews = project.reviews()
    return decide(project, [id for id in topic_ids if reviews[id].decision == "unreviewed"], "junk")


def set_note(project: Project, topic_id: str, note: str) -> Step | None:
    name = f"Change the note on topic {topic_id}"
    return _edit(project, name, [topic_id], lambda _, review: replace(review, note=note.strip()))


def strike(project: Project, topic_id: str, word: str, struck: bool = True) -> Step | None:
    """Leave a word out of the topic's scoring, or put it back."""

    def edit(_: str, review: Review) -> Review:
        others = tuple(other for other in review.struck if other != word)
        review = replace(review, struck=(*others, word) if struck else others)
        if struck and len(review.kept_words(project.topic(topic_id))) < _MIN_KEPT_WORDS:
            raise CuratorError("A topic needs two words or more. Mark it as junk instead.")
        return review

    name = f"{'Strike out' if struck else 'Restore'} “{word}” in topic {topic_id}"
    return _edit(project, name, [topic_id], edit)


def set_topic_threshold(project: Project, topic_id: str, threshold: float | None) -> Step | None:
    """Give the topic its own threshold, or with None the project's again."""
    value = "the project’s" if threshold is None else f"{check_threshold(threshold):g}"
    name = f"Set the threshold of topic {topic_id} to {value}"
    return _edit(project, name, [topic_id], lambda _, review: replace(review, threshold=threshold))


def set_setting(project: Project, key: str, value: Any) -> Step | None:
    """Change one field of `Settings`. `choose_tags` changes 'sureness' and 'tag_by'."""
    if key == "threshold":
        check_threshold(value)
    if getattr(project.settings(), key) == value:
        return None
    name = _SETTING_STEPS[key].format(value)
    return project.history.apply(name, [Change("settings", (key,), value)])


def choose_tags(project: Project, sureness: str) -> Step | None:
    """Tag by confidence, at one of the `CUTOFFS`, or by 'weight'."""
    choices = [*CUTOFFS, "weight"]
    if sureness not in choices:
        raise CuratorError(f"“{sureness}” is none of {listed(choices, len(choices))}.")
    wanted, name = {"tag_by": "weight"}, "Tag records by weight"
    if sureness != "weight":
        wanted = {"tag_by": "confidence", "sureness": sureness}
        name = f"Keep the tags that are at least {CUTOFFS[sureness]:.0%} sure"
    now = project.settings()
    changes = [Change("settings", (k,), v) for k, v in wanted.items() if getattr(now, k) != v]
    return project.history.apply(name, changes)


def offer_carried(
    project: Project, carried: Mapping[str, Carried], others: Iterable[Change] = ()
) -> Step | None:
    """Put earlier reviews beside the undecided topics, and make the other changes with them."""

    def edit(topic_id: str, review: Review) -> Review:
        undecided = review.decision == "unreviewed"
        return replace(review, carried=carried[topic_id]) if undecided else review

    return _edit(project, "Carry over an earlier review", list(carried), edit, others)


def settle_carried(project: Project, topic_ids: Sequence[str], confirm: bool) -> Step | None:
    """Adopt the reviews that wait on these topics, or dismiss them."""

    def edit(_: str, review: Review) -> Review:
        carried = review.carried
        if confirm and carried:
            review = replace(review, decision=carried.decision)
            review = replace(review, subjects=carried.subjects or review.subjects)
        return replace(review, carried=None)

    name = f"{'Confirm' if confirm else 'Dismiss'} the earlier review of {_which(topic_ids)}"
    return _edit(project, name, topic_ids, edit)


def _edit(
    project: Project,
    name: str,
    topic_ids: Sequence[str],
    edit: Callable[[str, Review], Review],
    others: Iterable[Change] = (),
) -> Step | None:
    def changes() -> Iterator[Change]:
        for topic_id in topic_ids:
            before = project.review(topic_id)
            after = edit(topic_id, before)
            if after.decision == "approved" and not after.subjects:
                raise FileError(project.path, f"topic {topic_id} needs a label to be approved.")
            is_same = after.subjects == before.subjects and after.decision == before.decision
            if after.subjects and not is_same:
                yield from _relabelled(project, topic_id, before, after)
            else:
                yield review_change(topic_id, after)
        yield from others

    return project.history.apply(name, changes())


def _relabelled(project: Project, topic_id: str, before: Review, after: Review) -> Iterator[Change]:
    """The topic's new review, and what follows from it for subjects and verdicts."""
    earlier = own_subjects(project)
    after = replace(
        after, subjects=distinct_subjects(after.subjects, earlier, keeping=before.subjects)
    )
    yield review_change(topic_id, after)
    for subject in after.subjects if after.decision == "approved" else ():
        yield from approval_changes(project, subject)
    old, new = topic_key(topic_id, before), topic_key(topic_id, after)
    yield from moved_verdicts(project, stand_in_key(topic_id), new)
    # A label that no other topic has, replaced by a new one, has only been reworded.
    if new not in earlier and old not in own_subjects(project):
        yield from moved_verdicts(project, old, new)


def _which(topic_ids: Sequence[str]) -> str:
    return f"topic {topic_ids[0]}" if len(topic_ids) == 1 else counted(len(topic_ids), "topic")
