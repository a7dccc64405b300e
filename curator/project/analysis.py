"""The records' words and vectors, which are worked out once and kept in the project.

They are stored under the digest of the text, so a record that an update leaves the same, or that
repeats another, costs nothing.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from curator.errors import CuratorError, FileError
from curator.io.database import reading
from curator.progress import Progress
from curator.project.checksums import store
from curator.project.editions import DIGEST
from curator.project.project import Project
from curator.project.stored_advice import load_sources
from curator.text.corpus import Corpus, analyse

if TYPE_CHECKING:
    from curator.text.encoder import Encoder

_CORPUS = f"corpus {Corpus.VERSION}"
_VECTOR = np.dtype("<f2")
# SQLite holds no value over 1 GB.
_WORDS_IN_A_PIECE = 40_000_000
# Each piece is saved as it is made, so a long run that is stopped goes on from there.
_VECTORS_IN_A_PIECE = 4096


def corpus_of(project: Project, progress: Progress) -> Corpus:
    """The words of every record, in order."""
    catalogue = project.catalogue
    digests, parts = [np.empty(0, DIGEST)], []
    for texts, data in _pieces(project, _CORPUS):
        digests.append(texts)
        with reading(project.path):
            parts.append(Corpus.from_bytes(data))
    missing = _first_of_each(catalogue.edition.texts, np.concatenate(digests))
    if len(missing) or not parts:
        records = zip(catalogue.stream(missing), catalogue.has_text[missing], strict=True)
        given = ((r.title, r.text, r.language) if said else ("", "", "") for r, said in records)
        usual = parts[0].language if parts else ""
        parts.append(new := analyse(given, progress, usual, len(missing)))
        digests.append(catalogue.edition.texts[missing])
        pieces = np.array_split(np.arange(len(new)), 1 + len(new.written) // _WORDS_IN_A_PIECE)
        for piece in pieces if len(new) else ():
            part = new if len(pieces) == 1 else new.take(piece)
            _save(project, _CORPUS, digests[-1][piece], part.to_bytes())
    corpus, known = Corpus.joined(parts), np.concatenate(digests)
    if corpus.language != project.language():
        with suppress(FileError):  # As in `_save`.
            project.set_fact("language", corpus.language)
    if np.array_equal(known, catalogue.edition.texts):
        return corpus
    order = np.argsort(known, kind="stable")
    return corpus.take(order[known[order].searchsorted(catalogue.edition.texts)])


def vectors_of(
    project: Project,
    corpus: Corpus,
    encoder: "Encoder",
    progress: Progress,
    only: NDArray[np.intp] | None = None,
) -> NDArray[np.float32]:
    """The vector of every record, or of `only` these; zeros where the encoder cannot read one."""
    from curator.text.encoder import WIDTH, record_vectors

    catalogue, kind = project.catalogue, f"vectors {encoder.name}"
    chosen = np.arange(len(catalogue)) if only is None else only
    digests = catalogue.edition.texts[chosen]
    unique, first, repeats = np.unique(digests, return_index=True, return_inverse=True)
    vectors = np.zeros((len(chosen), WIDTH), np.float32)
    wanted = np.zeros(len(chosen), bool)
    wanted[first] = catalogue.has_text[chosen[first]]
    for texts, data in _pieces(project, kind) if len(unique) else ():
        places = np.minimum(unique.searchsorted(texts), len(unique) - 1)
        held = unique[places] == texts
        with reading(project.path):
            vectors[first[places[held]]] = np.frombuffer(data, _VECTOR).reshape(-1, WIDTH)[held]
        wanted[first[places[held]]] = False
    missing = np.flatnonzero(wanted & (corpus.languages[chosen] == "en"))
    with progress.in_stages() as begin_stage:
        for start in range(0, len(missing), _VECTORS_IN_A_PIECE):
            places = missing[start : start + _VECTORS_IN_A_PIECE]
            numbers = chosen[places]
            begin_stage(len(places) / len(missing))
            said = [(record.title, record.text) for record in catalogue.stream(numbers)]
            made = record_vectors(encoder, said, corpus.languages[numbers], progress)
            vectors[places] = stored = made.astype(_VECTOR)
            _save(project, kind, digests[places], stored.tobytes())
    copies = np.flatnonzero(first[repeats] != np.arange(len(chosen)))
    vectors[copies] = vectors[first[repeats[copies]]]
    return vectors


def analysis_of(
    project: Project, progress: Progress
) -> tuple[Corpus, "Encoder | None", NDArray[np.float32] | None]:
    """Every record's words; and the language model and its vectors, if it is chosen and is here."""
    corpus = corpus_of(project, progress)
    if not (chosen := load_sources(project).encoder):
        return corpus, None, None
    from curator.text.encoder import load_encoder

    try:
        encoder = load_encoder(None if chosen is True else chosen)
    except CuratorError as error:
        progress.warn(f"The language model is unavailable, so the work goes on without it. {error}")
        return corpus, None, None
    return corpus, encoder, vectors_of(project, corpus, encoder, progress)


def copy_analyses(source: Project, target: Project) -> None:
    """Spare a new project of the same records the work."""
    for kind in source.file.column("SELECT DISTINCT kind FROM analyses"):
        for texts, data in _pieces(source, kind):
            _save(target, kind, texts, data)


def _first_of_each(texts: NDArray[np.int64], known: NDArray[np.int64]) -> NDArray[np.intp]:
    """For each text that is not known, the first record that has it."""
    if np.array_equal(texts, known):
        return np.empty(0, np.intp)
    unique, first = np.unique(texts, return_index=True)
    return np.sort(first[~np.isin(unique, known)])


def _pieces(project: Project, kind: str) -> Iterator[tuple[NDArray[np.int64], bytes]]:
    query = "SELECT * FROM analyses WHERE kind = ? AND piece = ?"
    for piece in project.file.column("SELECT piece FROM analyses WHERE kind = ? ORDER BY 1", kind):
        _, _, texts, data = project.file.row(query, kind, piece)
        yield np.frombuffer(texts, DIGEST), data


def _save(project: Project, kind: str, texts: NDArray[np.int64], data: bytes) -> None:
    # A project that cannot be written to just now merely does the work again next time.
    with suppress(FileError), project.file.writing() as db:
        query = "SELECT ifnull(max(piece) + 1, 0) FROM analyses WHERE kind = ?"
        (piece,) = project.file.column(query, kind)
        store(db, "analyses", [(kind, piece, texts.astype(DIGEST).tobytes(), data)])
