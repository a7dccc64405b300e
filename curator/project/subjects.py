"""A project's subjects: those that its topics have, and those that are approved."""

from dataclasses import dataclass, replace

from curator.project.project import Project
from curator.project.review import Review, Standing
from curator.subjects import Subject


@dataclass(frozen=True)
class ApprovedSubject:
    """A subject that may be exported."""

    subject: Subject
    topic_ids: tuple[str, ...] = ()
    """The approved topics that have it."""
    standing: Standing | None = None

    @property
    def is_accepted(self) -> bool:
        return self.standing is not None and self.standing.decision == "accepted"

    @property
    def finds_records(self) -> bool:
        """Otherwise it goes only on the records that it was given by hand."""
        return bool(self.topic_ids) or self.is_accepted


def approved_subjects(project: Project) -> dict[str, ApprovedSubject]:
    """By key: those of the approved topics in the topics' order, then those that stand alone."""
    found: dict[str, ApprovedSubject] = {}
    for topic_id, review in project.reviews().items():
        for subject in review.subjects if review.decision == "approved" else ():
            known = found.get(subject.key, ApprovedSubject(subject))
            found[subject.key] = replace(known, topic_ids=(*known.topic_ids, topic_id))
    for key, standing in project.standings().items():
        if standing.decision != "rejected":
            found[key] = replace(
                found.get(key, ApprovedSubject(standing.subject)), standing=standing
            )
    return found


def topics_by_subject(reviews: dict[str, Review]) -> dict[str, list[str]]:
    """The ids of the labelled topics that are not junk, by the key of each of their subjects."""
    groups: dict[str, list[str]] = {}
    for topic_id, review in reviews.items():
        for subject in review.subjects if review.decision != "junk" else ():
            groups.setdefault(subject.key, []).append(topic_id)
    return groups


def own_subjects(project: Project) -> dict[str, Subject]:
    """By key, every subject that a topic has or that has been decided."""
    subjects = [standing.subject for standing in project.standings().values()]
    subjects += [subject for review in project.reviews().values() for subject in review.subjects]
    return {subject.key: subject for subject in subjects}
