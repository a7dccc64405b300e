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
from curator.project.learning import Learner
from curator.project.matching import Matched, match_records
from curator.project.project import Project
from curator.project.runs import place_records
from curator.project.stored_scores import drop_scores, save_scores, score_bases
from curator.project.tags import Tagging, assign_tags
from curator.records.record import Columns
from curator.records.summary import summary
from curator.records.update import read_update
from curator.strings import counted
from curator.tagging.data import Scores
from curator.topics import DocTopics

# Fewer new records than this, left untagged, are too few to find topics in.
_MANY_UNTAGGED = 20
# New records stand out if they are tagged less than this often, against the old ones.
_FEW_TAGGED = 0.7


@dataclass(frozen=True)
class Updated:
    """What an update did. As text it is the summary for the user."""

    new: int
    changed: int
    """Records whose title or text differs, and which were tagged afresh."""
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
        matched = match_records(draft, collection, retire_missing=retire_missing)
        contents.note_files(draft, [collection.source.path])
        earlier, after, deleted = len(draft.catalogue), before, []
        if not np.array_equal(matched.edition.rows, draft.catalogue.edition.rows):
            deleted = deleted_tags(draft, matched.edition, matched.seen)
            _switch_edition(learner, matched, before, deleted, progress)
            after = assign_tags(draft, None, progress, learner)
        Corrections(draft, after).forget_removed(matched.seen)
        inherit_marked(draft, np.flatnonzero(matched.edition.news).tolist())
        counts = np.bincount(matched.edition.news, minlength=len(News)).tolist()
        new = counts[News.NEW]
        tagged = int(np.count_nonzero(matched.edition.news[after.tagged_numbers()] == News.NEW))
        expected = new * len(before.tagged_numbers()) / earlier
        return Updated(
            new=new,
            changed=counts[News.CHANGED],
            refreshed=counts[News.REFRESHED],
            untouched=counts[News.NONE],
            retired=earlier + new - len(matched.edition.rows),
            deleted=len(deleted),
            new_tagged=tagged,
            many_fit_nothing=new - tagged >= _MANY_UNTAGGED and tagged < _FEW_TAGGED * expected,
            by_content=matched.by_content,
            reading=tuple(summary(collection)),
        )


def _switch_edition(
    learner: Learner, matched: Matched, before: Tagging, verdicts: list[Change], progress: Progress
) -> None:
    """Make the new edition the project's, and give its new rows their weights and scores.

    A new row that has a twin among the old records copies the twin's. The others are *fresh*.
    """
    project, edition = learner.project, matched.edition
    old, weights = project.catalogue.edition, contents.record_weights(project, list(project.topics))
    assert edition.source is not None
    if matched.seen.all():
        kept = save_spreadsheet(project.file, edition.number, spreadsheet_parts(edition.source))
        edition = replace(edition, spreadsheet=kept)
    save_edition(project.file, edition)
    new, changed = (np.count_nonzero(edition.news == each) for each in (News.NEW, News.CHANGED))
    name = f"Update the records: {new:,} new, {changed:,} changed"
    project.history.apply(name, [Change("contents", ("edition",), edition.number), *verdicts])
    contents.warn_of_shared_ids(project, progress)

    is_new_row = edition.rows > old.rows.max()
    copies = np.flatnonzero(is_new_row & (matched.twins >= 0))
    fresh = np.flatnonzero(is_new_row & (matched.twins < 0)).astype(np.int32)
    twins = matched.twins[copies]
    entries, places = _pairs(weights.documents, twins)
    if len(entries):
        copied = DocTopics(
            len(copies), None, places, weights.topics[entries], weights.weights[entries]
        )
        contents.add_weights(project, list(project.topics), copied, edition.rows[copies], progress)
    place_records(project, fresh, progress)

    learnt = learner.learn(progress) if len(fresh) and before.scores else {}
    now = project.catalogue.numbers_of_rows(old.rows)
    scores = {}
    for key, (records, confidences) in before.scores.items():
        stays = now[records] >= 0
        entries, places = _pairs(records, twins)
        parts = [(now[records][stays], confidences[stays]), (copies[places], confidences[entries])]
        if key in learnt:
            is_fresh = np.isin(learnt[key].records, fresh)
            parts.append((learnt[key].records[is_fresh], learnt[key].confidences[is_fresh]))
        scores[key] = Scores(*map(np.concatenate, zip(*parts, strict=True)))
    save_scores(project, scores, score_bases(project, before.approved.values()))
    drop_scores(project, keeping=scores)


def _pairs(
    records: NDArray[np.int32], twins: NDArray[np.int32]
) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Every pair of places, in `records` and in `twins`, that hold the same number."""
    entries = np.flatnonzero(np.isin(records, twins))
    order = np.argsort(twins, kind="stable").astype(np.int32)
    starts, ends = (twins[order].searchsorted(records[entries] + n) for n in (0, 1))
    times = ends - starts
    within = np.arange(times.sum()) - np.repeat(np.cumsum(times) - times, times)
    return np.repeat(entries, times), order[np.repeat(starts, times) + within]
