"""Carrying a review over to another model of the same collection."""

from collections.abc import Collection, Sequence
from pathlib import Path

from curator.errors import FileError
from curator.progress import Progress
from curator.project.carrying import carried_changes, inherit_exports, renamed_keys
from curator.project.decisions import offer_carried
from curator.project.project import Project
from curator.project.review import Carried, Review
from curator.strings import counted, listed
from curator.studies.likeness import WordIndex, most_alike, profiles, word_key
from curator.topics import Topic

MIN_LIKENESS = 0.45
"""A match weaker than this carries nothing."""

_WORDS_COMPARED = 20


def carry(earlier: Path, new: Project, progress: Progress) -> str:
    """Put the earlier reviews beside the new model's like topics, and keep the verdicts on tags.

    It is one step, and the earlier project is only read. Returns a summary for the user.
    """
    with Project.open(earlier, progress, leave_unchanged=True) as old:
        if earlier.samefile(new.path):
            raise FileError(earlier, "a review cannot be carried onto itself. Choose another.")
        partners = match_topics(list(old.topics.values()), list(new.topics.values()), progress)
        reviewed = {
            id: _carried(old.topics[id], review)
            for id, review in old.reviews().items()
            if review.decision != "unreviewed" or review.label
        }
        matched = {partners[id]: review for id, review in reviewed.items() if id in partners}
        undecided = {id for id, review in new.reviews().items() if review.decision == "unreviewed"}
        offers = {id: review for id, review in matched.items() if id in undecided}
        renamed = renamed_keys(old, new, progress)
        with new.file.writing():
            if renamed is not None:
                inherit_exports(old, new, renamed)
            kept_work = () if renamed is None else carried_changes(old, new, renamed)
            step = offer_carried(new, offers, kept_work)

    junk = sum(offer.decision == "junk" for offer in offers.values())
    carried = f"{counted(len(offers) - junk, 'label')} and {counted(junk, 'junk decision')}"
    lines = [f"Carried over {carried}" + (". Each waits for you to confirm it." if offers else ".")]
    tags, subjects = (len(step.touches(t)) if step else 0 for t in ("verdicts", "standings"))
    if tags or subjects:
        kept = f"{counted(tags, 'tag')} and {counted(subjects, 'subject')}"
        lines.append(f"Kept your decisions on {kept}.")
    if renamed is None:
        lines.append("The same ids name other records here, so no decision on a tag was kept.")
    if decided := len(matched) - len(offers):
        topics = counted(decided, "matching topic is", "matching topics are")
        lines.append(f"{topics} decided already, and left alone.")
    if lost := [r.label for id, r in reviewed.items() if r.label and id not in partners]:
        topics = counted(len(lost), "labelled topic has", "labelled topics have")
        lines.append(f"{topics} no close match in the new model: {listed(lost, 12)}.")
    return "\n".join(lines)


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
