"""The format `site`, and what the librarian is shown of it before it is written."""

from collections.abc import Iterator
from pathlib import Path

from curator.export.interface import Export, Folder, Format
from curator.export.site import fields
from curator.export.site.entries import Origin, Publisher
from curator.project.project import Project
from curator.records.record import RecordSource
from curator.strings import listed

_MOST_RECORDS = 200_000
_ORIGINS = {
    Origin.MACHINE: "automatic",
    Origin.LIBRARIAN: "checked by a librarian",
    Origin.CATALOGUE: "from the catalogue",
}


def _write(export: Export, folder: Path) -> None:
    from curator.export.site.build import Site  # It loads scipy, which is slow.

    Site(export, folder).write()


def _obstacle(project: Project, _: RecordSource) -> str | None:
    if len(project.catalogue) <= _MOST_RECORDS:
        return None
    return (
        f"This format holds at most {_MOST_RECORDS:,} records, and the project has "
        f"{len(project.catalogue):,}. Make a project of part of the collection."
    )


def _show(export: Export) -> str:
    publisher = Publisher(export)
    lines = []
    for entry in publisher.entries():
        values = dict(zip((o.name for o in publisher.others), entry.values, strict=True))
        values |= {
            fields.TEXT: entry.text,
            fields.SUBJECTS: "; ".join(entry.headings),
            fields.ID: entry.id,
        }
        lines.append(f"Title: {entry.title}")
        lines += (
            f"Subject: {publisher.subjects[tag.subject].label} ({_ORIGINS[tag.origin]})"
            for tag in entry.tags
        )
        lines += (f"{label}: {values[name] or '–'}" for name, label in publisher.fields)
        if export.options.record_url:
            lines.append(f"Link: {entry.link or '–'}")
    return "\n".join(lines)


def _first_steps(export: Export) -> Iterator[str]:
    labels = ["Title", *(offer.label for offer in Publisher(export).fields)]
    yield f"Check that these fields of your records may be public: {listed(labels, len(labels))}."


def _notes(export: Export) -> Iterator[str]:
    fields.chosen(export.source, export.options.fields)  # A wrong name is refused before any work.
    if export.options.record_url and not export.first_record.has_id:
        yield "Your records have no ids, so they cannot link to the catalogue."


FORMAT = Format(
    name="site",
    title="Website",
    destination="The public",
    about="A folder of web pages for browsing and searching the records by subject.",
    suffixes=(),
    write=Folder(_write),
    show=_show,
    notes=_notes,
    first_steps=_first_steps,
    steps=(
        "Open index.html in the folder to browse the site. It needs no server and no internet.",
        "To publish it, copy the whole folder to any web host. Delete an earlier copy there "
        "first, or records that have since been withdrawn may stay online.",
    ),
    options=("title", "record_url", "fields"),
    every_record=True,
    by_id=False,
    is_public=True,
    obstacle=_obstacle,
)
