"""A training corpus for Annif, and beside it the vocabulary that the corpus uses."""

from collections.abc import Iterator
from typing import IO

from curator.export.concepts import heading_of, own_uris
from curator.export.interface import Export, Format
from curator.subjects import Subject


def _uris(export: Export) -> dict[Subject, str]:
    """A heading's URI, or for a typed label the one that the SKOS export gives it."""
    return {
        subject: heading.uri if (heading := heading_of(subject)) and heading.uri else own
        for subject, own in own_uris(export).items()
    }


def _write_corpus(export: Export, stream: IO[bytes]) -> None:
    uris = _uris(export)
    for edit in export.edits():
        if text := " ".join(f"{edit.record.title} {edit.record.text}".split()):
            # A subject that the record had already is just as true of it.
            subjects = dict.fromkeys(f"<{uris[t.subject]}>" for t in edit.added + edit.present)
            stream.write(f"{text}\t{' '.join(subjects)}\n".encode())
        else:
            export.withhold(edit, "Left out, since there is no text to learn from")


def _write_vocabulary(export: Export, stream: IO[bytes]) -> None:
    labels = {uri: subject.label for subject, uri in _uris(export).items()}
    stream.writelines(f"<{uri}>\t{label}\n".encode() for uri, label in labels.items())


def _notes(export: Export) -> Iterator[str]:
    if export.source.kind == "names" and not export.first_record.text:
        yield (
            "The project has only the documents’ names, which teach Annif little. Add the records "
            "to the project to export their text."
        )


FORMAT = Format(
    name="annif",
    title="Annif",
    destination="A vocabulary or indexing tool",
    about="The tagged records as a training corpus, and their vocabulary in a second file.",
    suffixes=(".tsv",),
    write=_write_corpus,
    companions={"-vocabulary.tsv": _write_vocabulary},
    steps=(
        "Load the file that ends in -vocabulary.tsv: annif load-vocab --language en NAME FILE",
        "Give an Annif project that vocabulary, and train it on the other file: "
        "annif train PROJECT FILE",
    ),
    by_id=False,
    options=("base_uri",),
    notes=_notes,
)
