"""Carrying a review over to another model of the same collection."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from curator.errors import FileError
from curator.progress import Progress
from curator.project.carrying import carried_changes, inherit_exports
from curator.project.decisions import offer_carried
from curator.project.project import Project
from curator.project.review import Carried, Review
from curator.strings import counted, fold, listed
from curator.studies.likeness import WordIndex, most_alike, profiles, word_key
from curator.text.words import split_words
from curator.topics import Topic

MIN_LIKENESS = 0.45
"""A match weaker than this carries nothing."""

_WORDS_COMPARED = 20
_RECORDS_COMPARED = 50


@dataclass(frozen=True)
class CarryReport:
    """What became of an earlier review. `str()` gives the summary."""

    offers: Mapping[str, Carried]
    """By the id of the new topic."""
    decided: tuple[str, ...]
    """Old topics whose match has been decided already, and is left alone."""
    unmatched: Mapping[str, Carried]
    """The reviews of old topics that have no close match, by the old id."""
    verdicts: int = 0
    subjects: int = 0

    def __str__(self) -> str:
        if not (self.offers or self.decided or self.unmatched or self.verdicts or self.subjects):
            return "The earlier project has no labels or decisions to carry over."
        junk = sum(offer.decision == "junk" for offer in self.offers.values())
        lines = [] if self.verdicts or self.subjects else ["Nothing was carried over."]
        if self.offers:
            labels = counted(len(self.offers) - junk, "label")
            lines = [
                f"Carried over {labels} and {counted(junk, 'junk decision')}. "
                "Each waits for you to confirm it."
            ]
        if self.verdicts or self.subjects:
            tags, subjects = counted(self.verdicts, "tag"), counted(self.subjects, "subject")
            lines.append(f"Kept your decisions on {tags} and {subjects}.")
        if self.decided:
            topics = counted(len(self.decided), "matching topic is", "matching topics are")
            lines.append(f"{topics} decided already, and left alone.")
        lost = [review.label for review in self.unmatched.values() if review.label]
        if lost:
            topics = counted(len(lost), "labelled topic has", "labelled topics have")
            lines.append(f"{topics} no close match in the new model: {listed(lost, 12)}.")
        if gone := len(self.unmatched) - len(lost):
            lines.append(f"{counted(gone, 'junk topic is', 'junk topics are')} gone.")
        return "\n".join(lines)


def carry(old: Project, new: Project, progress: Progress) -> CarryReport:
    """Put the old reviews beside the new model's like topics, and keep the verdicts on tags.

    It is one step, and `old` is only read.
    """
    if old.path.samefile(new.path):
        raise FileError(old.path, "a review cannot be carried onto itself. Choose another project.")
    old_reviews, new_reviews = old.reviews(), new.reviews()
    partners = match_topics(list(old.topics.values()), list(new.topics.values()), progress)
    offers, decided, unmatched = {}, [], {}
    for old_id, review in old_reviews.items():
        if review.decision == "unreviewed" and not review.label:
            continue
        if old_id not in partners:
            unmatched[old_id] = _carried(old.topics[old_id], review)
        elif new_reviews[partners[old_id]].decision != "unreviewed":
            decided.append(old_id)
        else:
            offers[partners[old_id]] = _carried(old.topics[old_id], review)
    are_same_records = _ids_name_same_records(old, new)
    if not are_same_records:
        progress.warn(
            "The two projects give the same ids to different records, so your decisions on tags "
            "and subjects were not carried over."
        )
    with new.file.writing():
        if are_same_records:
            inherit_exports(old, new)
        step = offer_carried(new, offers, carried_changes(old, new) if are_same_records else ())
    verdicts, subjects = (len(step.touches(t)) if step else 0 for t in ("verdicts", "standings"))
    return CarryReport(offers, tuple(decided), unmatched, verdicts, subjects)


def match_topics(old: Sequence[Topic], new: Sequence[Topic], progress: Progress) -> dict[str, str]:
    """The new topic's id for each old topic that has a close match, paired one to one.

    The most alike go first. Maximising the total would break up a perfect pair to make two
    doubtful ones.
    """
    # One tool may list ten words and the other hundreds.
    depth = min(_WORDS_COMPARED, *(max(len(t.words) for t in model) for model in (old, new)))
    stems = _stems({word for topic in (*old, *new) for word in topic.words[:depth]}, progress)
    old_profiles, new_profiles = (
        profiles([stems[word] for word in topic.words[:depth]] for topic in model)
        for model in (old, new)
    )
    index = WordIndex(new_profiles)
    candidates = []
    for row, profile in enumerate(old_profiles):
        progress.update("Matching topics", row, len(old))
        likeness = index.products(profile)
        candidates += [
            (likeness[other], old[row].id, new[other].id)
            for other in most_alike(likeness, MIN_LIKENESS)
        ]
    partners: dict[str, str] = {}
    taken = set()
    for _, old_id, new_id in sorted(candidates, key=lambda candidate: -candidate[0]):
        if old_id not in partners and new_id not in taken:
            partners[old_id] = new_id
            taken.add(new_id)
    return partners


def _ids_name_same_records(old: Project, new: Project) -> bool:
    """Two collections may both number their records from 1, so a sample's words are compared."""
    in_new = new.catalogue.numbers_of_keys(old.catalogue.edition.keys)
    shared = (in_new >= 0).nonzero()[0]
    sample = shared[:: max(1, len(shared) // _RECORDS_COMPARED)]
    alike = []
    for pair in zip(old.catalogue.get(sample), new.catalogue.get(in_new[sample]), strict=True):
        words = (set(split_words(fold(f"{record.title} {record.text}"))) for record in pair)
        fewer, more = sorted(words, key=len)
        # A project may have read other columns, or know its records only by their ids.
        if fewer and all(record.text or record.title != record.id for record in pair):
            alike.append(len(fewer & more) > len(fewer) / 2)
    return sum(alike) >= len(alike) / 2


def _stems(words: Collection[str], progress: Progress) -> dict[str, str]:
    """One model may have 'libraries' where the other has 'library' or 'librari'."""
    from snowballstemmer.english_stemmer import EnglishStemmer

    stemmer = EnglishStemmer()
    stems: dict[str, str] = {}
    for word in words:
        progress.update("Reading the topics", len(stems), len(words))
        stems[word] = stemmer.stemWord(word_key(word))
    return stems


def _carried(topic: Topic, review: Review) -> Carried:
    subjects = () if review.decision == "junk" else review.subjects
    return Carried(review.decision, subjects, topic.id, review.kept_words(topic))
