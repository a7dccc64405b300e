"""Counting, previewing and writing an export. Any thread may call, with its own `Project`."""

import os
from collections import deque
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from curator.errors import CuratorError, FileError
from curator.export.changes import Change
from curator.export.draft import Counts, Draft, Folder, Format, Outcome, Write
from curator.export.formats import FORMATS, own_format
from curator.export.marc_edits import is_marked
from curator.export.options import ExportOptions
from curator.export.selection import Selection
from curator.export.summary import ExportReport, Plan
from curator.io.rows import write_spreadsheet_csv
from curator.progress import Progress
from curator.project.corrections import Corrections
from curator.project.deletions import note_file
from curator.project.exported import remember
from curator.project.guard import Guard
from curator.project.project import Project
from curator.project.tags import Tag, assign_tags
from curator.records.record import Record, RecordSource
from curator.strings import counted
from curator.subjects import label_key

__all__ = ["ExportOptions", "ExportReport", "Plan", "export", "obstacle", "plan", "preview"]

_NO_SOURCE = RecordSource("names", None, "")
_BY_HAND = "-to-remove.csv"
_PREVIEWS = 20
_PREVIEW_CHARACTERS = 30_000


@dataclass(frozen=True)
class Preview:
    """One record before and after, or with no `record` the start of the file as `after`."""

    record: Record | None
    before: str
    after: str


def format_named(project: Project, name: str | None, target: Path | None = None) -> Format:
    """With no name, the format that the records came in, unless the target's ending differs."""
    if name is None:
        name = own_format(project, target.suffix.lower() if target else "")
        return FORMATS["xlsx" if obstacle(project, name) else name]
    if name not in FORMATS:
        raise CuratorError(f"There is no format “{name}”. The formats are {', '.join(FORMATS)}.")
    return FORMATS[name]


def obstacle(project: Project, name: str) -> str | None:
    """Why the project's records cannot be exported in this format, if they cannot. Quick."""
    format = format_named(project, name)
    if not format.needs_records:
        return None
    source = project.record_source()
    if source is None or not (project.shares() or project.standings()):
        return (
            "The project does not know which topics each record is about. "
            "Add the model’s doc-topics file to it first."
        )
    if format.most_records and len(project.catalogue) > format.most_records:
        return (
            f"This format holds at most {format.most_records:,} records, and the project has "
            f"{len(project.catalogue):,}. Make a project of part of the collection."
        )
    return format.obstacle(source)


def check_target(guard: Guard, format: Format, target: Path) -> None:
    """Raise what `export` would about the target, before any slow work."""
    if isinstance(format.write, Folder):
        guard.check_folder(target)
    else:
        endings = [format.companion.ending] if format.companion else []
        guard.check(target, *(_beside(target, ending) for ending in endings))


def plan(project: Project, name: str | None, options: ExportOptions, progress: Progress) -> Plan:
    """The counts, before anything is written. Raises what `export` would, the target apart."""
    format, draft, corrections = _begin(project, name, options, progress)
    selection = Selection(format, draft, corrections)
    draft.changes = selection.changes("Counting the tags", every_record=format.is_public)
    if format.rehearses and not isinstance(format.write, Folder):
        draft.written(format.write)
    deque(draft.changes, maxlen=0)
    return _plan(format, draft)


def preview(
    project: Project, name: str | None, options: ExportOptions, progress: Progress
) -> list[Preview]:
    """The first records that change, as the format writes them; those that lose a tag go first."""
    format, draft, corrections = _begin(project, name, options, progress)

    def shown(*changes: Change) -> str:
        # A recalled tag is shown where it went, though its subject is approved no longer.
        subjects = {tag.subject: () for change in changes for tag in change.added}
        sample = replace(draft, changes=changes, counts=replace(draft.counts), outcome=Outcome())
        sample.subjects = {**subjects, **draft.subjects}
        text = format.show(sample) if format.show else ""
        if not (format.show or isinstance(format.write, Folder)):
            text = sample.written(format.write).decode()
        lines = [f"Remove by hand: {label}" for _, _, label in sample.outcome.by_hand]
        return "\n".join([text[:_PREVIEW_CHARACTERS].rstrip(), *lines]).lstrip("\n")

    def before(change: Change) -> str:
        if format.is_public:
            return ""
        if not format.rewrites:
            return _described(change.record)
        return shown(Change(change.number, change.record, tuple(map(Tag, change.recalled))))

    if not format.per_record:
        return [Preview(None, "", shown())]
    losing = corrections.losing_numbers()[: _PREVIEWS // 2]
    draft.order = np.concatenate([losing, np.setdiff1d(corrections.affected_numbers(), losing)])
    if format.is_public:  # Records without tags are published too.
        untagged = np.setdiff1d(np.arange(draft.counts.records), draft.order)
        draft.order = np.concatenate([draft.order, untagged])
    changes = Selection(format, draft, corrections).changes("Making a preview")
    examples = islice((each for each in changes if each.alters or format.is_public), _PREVIEWS)
    return [Preview(change.record, before(change), shown(change)) for change in examples]


def export(
    project: Project,
    target: Path,
    name: str | None,
    options: ExportOptions,
    progress: Progress,
    *,
    force: bool = False,
) -> ExportReport:
    """Write the file. Unless it all succeeds, the target stays as it was.

    The notes of the report are also given to `progress` as warnings.
    """
    guard = Guard(project, "export", force=force)
    check_target(guard, format := format_named(project, name, target), target)
    format, draft, corrections = _begin(project, format.name, options, progress)
    selection = Selection(format, draft, corrections)
    every_record = format.every_record and not (
        options.changed_only and "changed_only" in format.options
    )
    draft.suffix = target.suffix.lower()
    draft.changes = selection.changes(f"Writing {target.name}", every_record=every_record)
    files: list[Path] = []
    with ExitStack() as stack:

        def write_file(file: Path, write: Write) -> None:
            write(draft, stream := stack.enter_context(guard.writing(file)))
            files.append(file)
            # A full disk, or a cancel while the disk catches up, must come before any swap.
            stream.flush()
            os.fsync(stream.fileno())

        if isinstance(format.write, Folder):
            format.write.write(draft, stack.enter_context(guard.writing_folder(target)))
            files.append(target)
        else:
            write_file(target, format.write)
        if format.companion:
            write_file(_beside(target, format.companion.ending), format.companion.write)
        deque(draft.changes, maxlen=0)  # A format that lists only topics has not counted them.
        steps = [*format.first_steps(draft), *format.steps]
        if rows := draft.outcome.by_hand:
            listing = [("record_id", "title", "label"), *rows]
            write_file(_beside(target, _BY_HAND), lambda _, to: write_spreadsheet_csv(listing, to))
            steps.append(f"Remove the tags that {files[-1].name} lists from their records by hand.")
        progress.check()
        done = _plan(format, draft)
        if format.is_loaded:
            done = _remembered(format, draft, selection, done)
    for note in done.notes:
        progress.warn(note)
    return ExportReport(tuple(files), done, tuple(steps))


def _beside(target: Path, ending: str) -> Path:
    return target.parent / (target.stem + ending)


def _usable_format(project: Project, name: str | None) -> Format:
    format = format_named(project, name)
    if why := obstacle(project, format.name):
        raise FileError(project.path, f"it cannot be exported as {format.name}. {why}")
    return format


def _begin(
    project: Project, name: str | None, options: ExportOptions, progress: Progress
) -> tuple[Format, Draft, Corrections]:
    """Everything after this reads the one edition of the records that the tags are on."""
    _usable_format(project, name)  # Tagging is slow, and a refusal should not wait for it.
    tagging = assign_tags(project, options.threshold, progress)
    format = _usable_format(project, name)
    approved = sorted(tagging.approved.values(), key=lambda each: label_key(each.subject.label))
    for each in approved:
        if why := format.objection(each.subject):
            topic = f" of topic {each.topic_ids[0]}" if each.topic_ids else ""
            raise CuratorError(
                f"The label “{each.subject.label}”{topic} cannot be exported as {format.name}: "
                f"{why} Change the label, or choose another format."
            )
    subjects = {each.subject: each.topic_ids for each in approved}
    source = project.record_source() or _NO_SOURCE
    counts = Counts(records=len(project.catalogue))
    draft = Draft(project, source, tagging, subjects, options, progress, counts)
    return format, draft, Corrections(project, tagging)


def _remembered(format: Format, draft: Draft, selection: Selection, done: Plan) -> Plan:
    marked = "provenance" in format.options and is_marked(draft)
    try:
        remember(draft.project, written := selection.written(), marked=marked)
        note_file(draft.project, draft.tagging, written)
    except FileError as error:  # A read-only project can still be exported.
        note = f"The project cannot remember this export, to correct it later: {error.cause}"
        return replace(done, notes=(*done.notes, note))
    return done


def _plan(format: Format, draft: Draft) -> Plan:
    tagging = draft.tagging
    notes = [*format.notes(draft), *draft.outcome.notes()]
    if not draft.subjects:
        notes.insert(0, "No subject is approved yet, so there are no tags.")
    if by_hand := len(draft.outcome.by_hand):
        notes.append(
            f"This file cannot remove {counted(by_hand, 'withdrawn tag')}. A second file, whose "
            f"name ends in {_BY_HAND}, lists what to remove by hand."
        )
    return Plan(
        len(draft.project.topics),
        len({topic_id for topic_ids in draft.subjects.values() for topic_id in topic_ids}),
        tagging.threshold if tagging.by_weight else None,
        draft.counts,
        tagging.estimate(),
        tuple(notes),
    )


def _described(record: Record) -> str:
    lines = [f"Id: {record.id}", f"Title: {record.title}"]
    return "\n".join(lines + [f"Subject: {subject.text}" for subject in record.subjects])
