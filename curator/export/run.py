"""Counting, previewing and writing an export. Any thread may call, with its own `Project`."""

import io
import os
from collections import deque
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from curator.errors import CuratorError, FileError
from curator.export.formats import format_named, obstacle
from curator.export.interface import Export, Folder, Format, Write
from curator.export.options import ExportOptions
from curator.export.summary import ExportReport, Plan
from curator.io.rows import write_spreadsheet_csv
from curator.progress import Progress
from curator.project.corrections import Corrections, Edit
from curator.project.deletions import note_file
from curator.project.exported import remember
from curator.project.guard import Guard
from curator.project.project import Project
from curator.project.tags import Tag, assign_tags
from curator.records.record import Record, RecordSource
from curator.strings import counted, listed
from curator.subjects import label_key

__all__ = ["ExportOptions", "check_target", "export", "format_named", "obstacle", "plan", "preview"]

_NO_SOURCE = RecordSource("names", None, "")
_BY_HAND = "-to-remove.csv"
_UPDATE_NEXT = (
    "Before you export again, update the project from a fresh copy of your records, so that it "
    "knows what was loaded and what has been edited since."
)
_IDS_SHOWN = 20
_PREVIEWS = 20
_PREVIEW_CHARACTERS = 30_000


@dataclass(frozen=True)
class Preview:
    """One record before and after, or with no `record` the start of the file as `after`."""

    record: Record | None
    before: str
    after: str


def check_target(guard: Guard, format: Format, target: Path) -> None:
    """Raise what `export` would about the target, before any slow work."""
    if isinstance(format.write, Folder):
        guard.check_folder(target)
    else:
        guard.check(target, *(_beside(target, ending) for ending in format.companions))


def plan(project: Project, name: str | None, options: ExportOptions, progress: Progress) -> Plan:
    """The counts, before anything is written. Raises what `export` would, the target apart."""
    format = format_named(project, name)
    export = _begin(project, format, options, progress, "Counting the tags")
    export.every_record = format.is_public
    if format.counts_by_writing:
        _in_memory(export)
    return _plan(export)


def preview(
    project: Project, name: str | None, options: ExportOptions, progress: Progress
) -> list[Preview]:
    """The first records that change, as the format writes them; those that lose a tag go first."""
    format = format_named(project, name)
    export = _begin(project, format, options, progress, "Making a preview")
    if not format.per_record:
        return [Preview(None, "", _shown(export))]
    numbers = export.corrections.losing_numbers()[: _PREVIEWS // 2]
    numbers = np.append(numbers, np.setdiff1d(export.corrections.affected_numbers(), numbers))
    if format.is_public:  # Records without tags are published too.
        numbers = np.append(numbers, np.setdiff1d(np.arange(export.counts.records), numbers))
    examples = (edit for edit in export.edits(numbers) if edit.alters or format.is_public)
    return [
        Preview(edit.record, _before(export, edit), _shown(export, edit))
        for edit in islice(examples, _PREVIEWS)
    ]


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
    guard, format = Guard(project, "export", force=force), format_named(project, name, target)
    check_target(guard, format, target)
    export = _begin(project, format, options, progress, f"Writing {target.name}")
    changed_only = options.changed_only and "changed_only" in format.options
    export.every_record = format.every_record and not changed_only
    export.suffix = target.suffix.lower()
    files: list[Path] = []
    with ExitStack() as stack:

        def write_file(file: Path, write: Write) -> None:
            write(export, stream := stack.enter_context(guard.writing(file)))
            files.append(file)
            # A full disk, or a cancel while the disk catches up, must come before any swap.
            stream.flush()
            os.fsync(stream.fileno())

        if isinstance(format.write, Folder):
            format.write.write(export, stack.enter_context(guard.writing_folder(target)))
            files.append(target)
        else:
            write_file(target, format.write)
        for ending, write in format.companions.items():
            write_file(_beside(target, ending), write)
        done, steps = _plan(export), [*format.first_steps(export), *format.steps]
        steps += [_UPDATE_NEXT] if format.is_loaded else []
        if export.by_hand:
            rows = [("record_id", "title", "label"), *export.by_hand]
            write_file(_beside(target, _BY_HAND), lambda _, to: write_spreadsheet_csv(rows, to))
            steps.append(
                f"Remove by hand the tags that {files[-1].name} lists, unless a cataloguer has "
                "given or reworded them."
            )
        progress.check()
        try:
            if format.is_loaded:
                _remember(export)
        except FileError as error:  # A read-only project can still be exported.
            note = f"The project cannot remember this export, to correct it later: {error.cause}"
            done = replace(done, notes=(*done.notes, note))
    for note in done.notes:
        progress.warn(note)
    return ExportReport(tuple(files), done, tuple(steps))


def _beside(target: Path, ending: str) -> Path:
    return target.parent / (target.stem + ending)


def _begin(
    project: Project, format: Format, options: ExportOptions, progress: Progress, activity: str
) -> Export:
    """Everything after this reads the one edition of the records that the tags are on."""
    _check_usable(project, format)  # Tagging is slow, and a refusal should not wait for it.
    tagging = assign_tags(project, options.threshold, progress)
    _check_usable(project, format)  # The records may have been replaced meanwhile.
    approved = sorted(tagging.approved.values(), key=lambda each: label_key(each.subject.label))
    subjects = {each.subject: each.topic_ids for each in approved}
    for subject, topic_ids in subjects.items():
        if why := format.objection(subject):
            topic = f" of topic {topic_ids[0]}" if topic_ids else ""
            raise CuratorError(
                f"The label “{subject.label}”{topic} cannot be exported as {format.name}: "
                f"{why} Change the label, or choose another format."
            )
    source, corrections = project.record_source() or _NO_SOURCE, Corrections(project, tagging)
    return Export(
        format, project, source, tagging, corrections, subjects, options, progress, activity
    )


def _check_usable(project: Project, format: Format) -> None:
    if why := obstacle(project, format.name):
        raise FileError(project.path, f"it cannot be exported as {format.name}. {why}")


def _remember(export: Export) -> None:
    is_marc = "provenance" in export.format.options
    has_883s = export.options.provenance and export.source.kind == "marc"
    # Brief records made from MARC do not go back into the catalogue, so a subject that turns up
    # there without our 883 is a cataloguer's.
    marked = has_883s if is_marc else export.source.kind in ("marc", "unimarc")
    written = export.written()
    note_file(export.project, export.tagging, written)
    remember(export.project, written, marked=marked)


def _plan(export: Export) -> Plan:
    deque(export.edits(), maxlen=0)  # Counts any records that the format has not read.
    notes = [] if export.subjects else ["No subject is approved yet, so there are no tags."]
    notes += [*export.format.notes(export), *export.messages]
    for what, ids in export.remarks.items():
        named = listed([*dict.fromkeys(ids)], _IDS_SHOWN)
        notes.append(f"{what} ({counted(len(ids), 'record')}): {named}.")
    if export.by_hand:
        notes.append(
            f"This file cannot remove {counted(len(export.by_hand), 'withdrawn tag')}. A second "
            f"file, whose name ends in {_BY_HAND}, lists what to remove by hand."
        )
    return Plan(
        topics=len(export.project.topics),
        approved=len(set().union(*export.subjects.values())),
        other_subjects=sum(not topic_ids for topic_ids in export.subjects.values()),
        threshold=export.tagging.threshold if export.tagging.by_weight else None,
        counts=export.counts,
        estimate=export.tagging.estimate(),
        notes=tuple(notes),
    )


def _before(export: Export, edit: Edit) -> str:
    record = edit.record
    if export.format.is_public:
        return ""
    if export.format.rewrites:  # The catalogue's record has the recalled tags too.
        return _shown(export, Edit(edit.number, record, tuple(map(Tag, edit.recalled))))
    subjects = (f"Subject: {subject.text}" for subject in record.subjects)
    return "\n".join([f"Id: {record.id}", f"Title: {record.title}", *subjects])


def _shown(export: Export, *edits: Edit) -> str:
    """What the format makes of these edits alone."""
    unapproved = {tag.subject: () for edit in edits for tag in edit.added}
    sample = replace(export, given=iter(edits), subjects={**unapproved, **export.subjects})
    text = export.format.show(sample) if export.format.show else _in_memory(sample).decode()
    lines = [f"Remove by hand: {label}" for _, _, label in sample.by_hand]
    return "\n".join([text[:_PREVIEW_CHARACTERS].rstrip(), *lines]).lstrip("\n")


def _in_memory(export: Export) -> bytes:
    assert not isinstance(export.format.write, Folder)
    export.format.write(export, buffer := io.BytesIO())
    return buffer.getvalue()
