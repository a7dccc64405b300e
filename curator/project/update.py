"""Bringing a project's records up to date from a newer export of the catalogue."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from curator.errors import FileError
from curator.progress import Progress
from curator.project import contents
from curator.project.corrections import Corrections
from curator.project.deletions import deleted_tags
from curator.project.editions import News, save_edition, save_spreadsheet, spreadsheet_parts
from curator.project.exported import recall_undone, recognise_ours, remembered_subjects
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
from curator.strings import counted, listed
from curator.tagging.data import CATALOGUED, Scores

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
    replaced: tuple[str, ...]
    """The ids that have passed to other records, which count as new."""
    rewritten: tuple[str, ...]
    """The ids of changed records that have nothing left of what they were."""
    deleted: int
    """Tags of ours that were deleted in the catalogue, and now count as wrong."""
    new_tagged: int
    many_fit_nothing: bool
    by_content: bool
    reading: tuple[str, ...]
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
        if self.replaced:
            sentences.append(
                f"{counted(len(self.replaced), 'id has', 'ids have')} passed to an unrelated "
                f"record, which counts as new and has none of your verdicts: "
                f"{listed(self.replaced)}."
            )
        if self.rewritten:
            sentences.append(
                f"{counted(len(self.rewritten), 'record has', 'records have')} nothing in common "
                "with the earlier version but the id. Your verdicts stand, so check them if "
                f"the id was given to another item: {listed(self.rewritten)}."
            )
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
        earlier, after, deleted = len(draft.catalogue), before, []
        if not np.array_equal(matched.edition.rows, draft.catalogue.edition.rows):
            deleted = deleted_tags(draft, matched.edition, matched.seen)
            _switch_edition(learner, matched, before, deleted, progress)
            after = assign_tags(draft, None, progress, learner)
        Corrections(draft, after).forget_removed(matched.seen)
        recognise_ours(draft, np.flatnonzero(matched.edition.news).tolist())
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
            replaced=tuple(matched.replaced),
            rewritten=tuple(matched.rewritten),
            deleted=len(deleted),
            new_tagged=tagged,
            many_fit_nothing=new - tagged >= _MANY_UNTAGGED and tagged < _FEW_TAGGED * expected,
            by_content=matched.by_content,
            reading=tuple(summary(collection)),
        )


def _switch_edition(
    learner: Learner, matched: Matched, before: Tagging, verdicts: list[Change], progress: Progress
) -> None:
    """Make the new edition the project's.

    A record with the same title and text keeps its weights and scores. The others get theirs now.
    """
    project, edition = learner.project, matched.edition
    is_fresh = np.isin(edition.news, (News.NEW, News.CHANGED))
    # Each old record's new number, or -1 if it is gone or has changed.
    now = np.full(len(project.catalogue), -1, np.int32)
    now[matched.old_numbers[~is_fresh]] = np.flatnonzero(~is_fresh)
    has_new_row = (now >= 0) & (edition.rows[now] != project.catalogue.edition.rows)
    if has_new_row.any():
        topic_ids, rows = list(project.topics), np.where(has_new_row, edition.rows[now], -1)
        weights = contents.record_weights(project, topic_ids)
        contents.add_weights(project, topic_ids, weights, rows, progress)

    assert edition.source is not None
    if matched.seen.all():
        kept = save_spreadsheet(project.file, edition.number, spreadsheet_parts(edition.source))
        edition = replace(edition, spreadsheet=kept)
    save_edition(project.file, edition)
    new, changed = (np.count_nonzero(edition.news == each) for each in (News.NEW, News.CHANGED))
    name = f"Update the records: {new:,} new, {changed:,} changed"
    project.history.apply(name, [Change("contents", ("edition",), edition.number), *verdicts])
    contents.warn_of_shared_ids(project, progress)
    place_records(project, np.flatnonzero(is_fresh).astype(np.int32), progress)

    scores = {}
    for key, (records, confidences) in before.scores.items():
        # A cataloguer may have taken off a subject that a refreshed record came with.
        is_doubtful = has_new_row[records] & (confidences == CATALOGUED)
        stays = (now[records] >= 0) & ~is_doubtful
        parts = [(now[records[stays]], confidences[stays])]
        if is_fresh.any() or is_doubtful.any():
            learnt, chances = learner.learn(progress)[key]
            wanted = is_fresh[learnt] | np.isin(learnt, now[records[is_doubtful]])
            parts.append((learnt[wanted], chances[wanted]))
        scores[key] = Scores(*map(np.concatenate, zip(*parts, strict=True)))
    save_scores(project, scores, score_bases(project, before.approved.values()))
    drop_scores(project, keeping=scores)
