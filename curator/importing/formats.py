"""Every format of models and of doc-topics, and which of them a file's content is in."""

from collections.abc import Callable
from contextlib import suppress

from curator.errors import FileError, explained
from curator.importing.alignment import align
from curator.importing.doc_formats import bertopic as bertopic_documents
from curator.importing.doc_formats import dense, mallet, pairs
from curator.importing.doc_formats import long_table as long_documents
from curator.importing.doc_formats import mallet_state as state_documents
from curator.importing.doc_formats import printed as printed_documents
from curator.importing.folders import SMALL_FILE, files_in
from curator.importing.model_file import ModelFile, quiet
from curator.importing.model_formats import (
    bertopic,
    grid,
    ldavis,
    long_table,
    mallet_counts,
    mallet_keys,
    mallet_state,
    mallet_xml,
    matrix,
    printed,
    r_console,
    topic_rows,
    word_lines,
)
from curator.importing.raw_doc_topics import RawDocTopics
from curator.importing.runs import same_run
from curator.records.column_names import is_familiar
from curator.topics import DocTopics, TopicModel

_DOC_TOPICS = "doc-topics, the weight of each topic in each document"

# The more particular a format, the sooner it is tried.
_MODEL_READERS: tuple[Callable[[ModelFile], TopicModel | None], ...] = (
    ldavis.read_ldavis,
    bertopic.read_bertopic,
    mallet_xml.read_mallet_xml,
    mallet_state.read_state,
    mallet_counts.read_counts,
    mallet_keys.read_keys,
    r_console.read_r_console,
    printed.read_printed,
    long_table.read_long_table,
    topic_rows.read_topic_rows,
    bertopic.read_topic_names,
    matrix.read_matrix,
    grid.read_grid,
)
_DOC_READERS: tuple[Callable[[ModelFile], RawDocTopics | None], ...] = (
    bertopic_documents.read_assignments,
    state_documents.read_state,
    mallet.read_mallet,
    printed_documents.read_printed,
    long_documents.read_long_table,
    pairs.read_pairs,
    dense.read_dense,
)


def model_of(file: ModelFile) -> TopicModel:
    """The file's topics, or else an error that says what the file holds instead."""
    file.choose_sheet(lambda sheet: _sample_model(sheet) is not None, "topics")
    if model := _marked_model(file):
        return model
    if file.is_markup:
        raise file.error("this XML or HTML file holds no topics in any known form.")
    if (sample := sample_doc_topics(file)) and not sample.is_guess:
        raise file.error(f"it holds {_DOC_TOPICS}. The file of the topics' words is needed too.")
    if _has_record_header(file):
        raise file.error("it holds records, and no topics. A model can be trained on them.")
    if model := word_lines.read_lines(file):
        return model
    raise file.error("no topics were found in it. At its simplest, a model is lines of words.")


def doc_topics_of(file: ModelFile, model: TopicModel) -> DocTopics:
    file.model_format = model.format
    file.choose_sheet(sample_doc_topics, "doc-topics")
    if _holds_only_topics(file):
        raise file.error(f"it holds the topics' words, and not {_DOC_TOPICS}.")
    raw = _raw_doc_topics(file)
    if raw is None:
        raise file.error(f"it does not hold {_DOC_TOPICS}.")
    doc_topics = align(raw, model)
    if not raw.words and all(map(str.isdigit, raw.labels)):
        _check_neighbours(file, model)
    return doc_topics


def sample_doc_topics(file: ModelFile) -> RawDocTopics | None:
    """The first documents' weights, if the file holds doc-topics."""
    if not _holds_only_topics(file):
        with file.trial(), suppress(FileError):
            return _raw_doc_topics(file)
    return None


def _marked_model(file: ModelFile) -> TopicModel | None:
    return next(filter(None, (reader(file) for reader in _MODEL_READERS)), None)


def _raw_doc_topics(file: ModelFile) -> RawDocTopics | None:
    return next(filter(None, (reader(file) for reader in _DOC_READERS)), None)


def _sample_model(file: ModelFile) -> bool | None:
    """Whether the file's start surely holds topics, or only may. None if it does not."""
    with file.trial(), suppress(FileError):
        return None if _marked_model(file) is None else not file.is_guess
    return None


def _holds_only_topics(file: ModelFile) -> bool:
    """Tables of words can pass for doc-topics, so the readers of models have the first say."""
    holds_both = mallet_state.is_state(file) or bertopic.is_bertopic(file)
    return not holds_both and bool(_sample_model(file))


def _has_record_header(file: ModelFile) -> bool:
    rows = [[cell for cell in row.cells if cell] for row in file.early[:6]]
    is_marc = file.start[:5].isdigit() and b"\x1e" in file.start
    return is_marc or any(sum(map(is_familiar, cells)) >= max(2, len(cells) / 3) for cells in rows)


def _check_neighbours(file: ModelFile, model: TopicModel) -> None:
    """Most doc-topics name no words, but the model that they were saved beside does."""
    rivals: list[str] = []
    with explained(file.path):
        sizes = {path: path.stat().st_size for path in files_in(file.path.parent)}
    for path in sorted(sizes, key=lambda path: sizes[path] > SMALL_FILE):
        file.progress.check()
        # A large file is worth reading only if it may prevent a refusal.
        if sizes[path] <= SMALL_FILE or rivals:
            with suppress(FileError):
                neighbour = ModelFile(path, file.options, quiet(file.progress))
                if same_run(other := model_of(neighbour), model):
                    return
                if len(other.topics) == len(model.topics) and not neighbour.is_guess:
                    rivals.append(path.name)
    if rivals:
        raise file.error(
            f"these doc-topics seem to be from another run: they lie beside {rivals[0]}, whose"
            " topics are not this model's. If they do belong to it, put the model's file beside"
            " them."
        )
