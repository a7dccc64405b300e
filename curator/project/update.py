"""Bringing a project's records up to date from a newer export of the catalogue."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from curator.errors import FileError
from curator.progress import Progress
from curator.project import contents
from curator.project.corrections import Corrections
from curator.project.deletions import deleted_tags
from curator.project.editions import News, save_edition, save_spreadsheet, spreadsheet_parts
from curator.project.exported import inherit_marked, recall_undone, remembered_subjects
from curator.project.history import Change
from curator.project.learning import Learner, score_bases
from curator.project.matching import Matched, match_records
from curator.project.project import Project
from curator.project.runs import place_records
from curator.project.stored_scores import drop_scores, save_scores
from curator.project.tags import Tagging, assign_tags
from curator.records.record import Columns
from curator.records.summary import summary
from curator.records.update import read_update
from curator.strings import counted
from curator.tagging.data import Scores

# Fewer new records than this, left untagged, are too few to find topics in.
_MANY_UNTAGGED = 20


@dataclass(frozen=True)
class Updated:
    """What an update did. As text it is the summary for the user."""

    new: int
    changed: int
    """Records whose title or text is another, and which were tagged afresh."""
    refreshed: int
    """Records in which something else changed. They keep their tags."""
    untouched: int
    retired: int
    deleted: int = 0
    """Tags of ours that were deleted in the catalogue, and now count as wrong."""
    new_tagged: int = 0
    many_fit_nothing: bool = False
    by_content: bool = False
    reading: tuple[str, ...] = ()
    """Sentences on how the file was read."""

    @property
    def is_news(self) -> bool:
        return bool(self.new or self.changed or self.refreshed or self.retired)

    def __str__(self) -> str:
        counts = [
            counted(self.new, "new record"),
            f"{self.changed:,} changed",
            *([f"{self.refreshed:,} refreshed"] if self.refreshed else []),
            f"{self.untouched:,} untouched",
            *([f"{self.retired:,} retired"] if self.retired else []),
        ]
        sentences = [f"{', '.join(counts)}."]
        if self.refreshed:
            sentences.append("A refreshed record has the same title and text, and keeps its tags.")
        if self.by_content:
            sentences.append(
                "The records have no ids, so each was recognised by its title and text."
            )
        if self.deleted:
            sentences.append(
                f"{counted(self.deleted, 'tag was', 'tags were')} deleted in the catalogue, and "
                "will not be exported again."
            )
        if self.new:
            sentences.append(
                f"Tagged: {self.new_tagged:,} of the {counted(self.new, 'new record')}."
            )
        if self.many_fit_nothing:
            sentences.append(
                "Many of them fit no subject, so it may pay to find topics among them."
            )
        return " ".join(sentences)


def update_project(
    project: Project,
    path: Path,
    progress: Progress,
    *,
    columns: Columns | None = None,
    encoding: str | None = None,
    retire_missing: bool = False,
) -> Updated:
    """Add the new records and refresh the changed ones, as one step. The others keep their tags.

    The file is read as the project's records were, but for `columns` and `encoding`. With
    `retire_missing`, the records that the export lacks leave the project.
    """
    with project.rewriting(progress) as draft, Learner(draft) as learner:
        source = draft.record_source()
        if source is None or source.kind == "names":
            cause = "it has no records to update. Add the catalogue’s records to it first."
            raise FileError(project.path, cause)
        before = assign_tags(draft, None, progress, learner)
        learner.save()
        learner.close()  # Its tagger is large, and knows only the old records.
        recall_undone(draft)
        labels = frozenset(subject.label for subject in remembered_subjects(draft))
        collection = read_update(
            path, source, progress, columns=columns, encoding=encoding, exported_labels=labels
        )
        matched = match_records(draft, collection, progress, retire_missing=retire_missing)
        contents.note_files(draft, [collection.source.path])
        updated = _counted(matched, len(draft.catalogue))
        after = before
        if not np.array_equal(matched.edition.rows, draft.catalogue.edition.rows):
            tagged_share = len(before.tagged_numbers()) / len(draft.catalogue)
            deleted = deleted_tags(draft, matched.edition, matched.seen)
            updated = replace(updated, deleted=len(deleted))
            _adopt(draft, learner, matched, before, updated, deleted, progress)
            after = assign_tags(draft, None, progress, learner)
            updated = _with_coverage(updated, matched, after, tagged_share)
        Corrections(draft, after).forget_removed(matched.seen)
        inherit_marked(draft, np.flatnonzero(matched.edition.news).tolist())
        return replace(updated, reading=tuple(summary(collection)))


def _adopt(
    project: Project,
    learner: Learner,
    matched: Matched,
    before: Tagging,
    updated: Updated,
    verdicts: list[Change],
    progress: Progress,
) -> None:
    """Make the new edition the project's, and give its new rows their weights and scores."""
    edition, old = matched.edition, project.catalogue.edition
    assert edition.source is not None
    if matched.seen.all():
        kept = save_spreadsheet(project.file, edition.number, spreadsheet_parts(edition.source))
        edition = replace(edition, spreadsheet=kept)
    save_edition(project.file, edition)
    topic_ids = list(project.topics) if project.shares() else []
    weights = contents.record_weights(project, topic_ids) if topic_ids else None
    name = f"Update the records: {updated.new:,} new, {updated.changed:,} changed"
    project.history.apply(name, [Change("contents", ("edition",), edition.number), *verdicts])
    contents.warn_of_shared_ids(project, progress)

    # A new row that says what an old record said takes that one's weights and scores.
    is_new_row = edition.rows > old.rows.max()
    copies = np.flatnonzero(is_new_row & (matched.originals >= 0))
    fresh = np.flatnonzero(is_new_row & (matched.originals < 0)).astype(np.int32)
    originals = matched.originals[copies]
    if weights and len(copies):
        entries, documents = _repeated(weights.documents, originals)
        copied = replace(
            weights,
            documents=documents.astype(np.int32),
            topics=weights.topics[entries],
            weights=weights.weights[entries],
        )
        contents.store_weights(
            project, topic_ids, copied, edition.rows[copies], progress, adding=True
        )
    place_records(project, fresh, progress)

    learnt = learner.learn(progress) if len(fresh) and before.scores else {}
    untouched = project.catalogue.numbers_of_rows(old.rows)
    scores = {}
    for key, (records, confidences) in before.scores.items():
        stays = untouched[records] >= 0
        entries, places = _repeated(records, originals)
        parts = [
            (untouched[records][stays], confidences[stays]),
            (copies[places], confidences[entries]),
        ]
        if key in learnt:
            is_fresh = np.isin(learnt[key].records, fresh)
            parts.append((learnt[key].records[is_fresh], learnt[key].confidences[is_fresh]))
        scores[key] = Scores(*map(np.concatenate, zip(*parts, strict=True)))
    save_scores(project, scores, score_bases(project, before.approved.values()))
    drop_scores(project, keeping=scores)


def _repeated(
    records: NDArray[np.int32], originals: NDArray[np.int32]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Every pair of places, in `records` and in `originals`, that hold the same number."""
    entries = np.flatnonzero(np.isin(records, originals))
    order = np.argsort(originals, kind="stable")
    starts, ends = (originals[order].searchsorted(records[entries] + n) for n in (0, 1))
    times = ends - starts
    within = np.arange(times.sum()) - np.repeat(np.cumsum(times) - times, times)
    return np.repeat(entries, times), order[np.repeat(starts, times) + within]


def _counted(matched: Matched, earlier: int) -> Updated:
    counts = np.bincount(matched.edition.news, minlength=len(News)).tolist()
    return Updated(
        new=counts[News.NEW],
        changed=counts[News.CHANGED],
        refreshed=counts[News.REFRESHED],
        untouched=counts[News.NONE],
        retired=earlier + counts[News.NEW] - len(matched.edition.rows),
        by_content=matched.by_content,
    )


def _with_coverage(updated: Updated, matched: Matched, after: Tagging, usual: float) -> Updated:
    tagged = int(np.count_nonzero(matched.edition.news[after.tagged_numbers()] == News.NEW))
    untagged = updated.new - tagged
    is_many = untagged >= _MANY_UNTAGGED and (
        tagged < untagged or tagged < 0.7 * usual * updated.new
    )
    return replace(updated, new_tagged=tagged, many_fit_nothing=is_many)
