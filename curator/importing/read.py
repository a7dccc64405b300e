"""The way in: a file's topics or doc-topics, in whichever format its content is."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from curator.errors import FileError
from curator.importing.alignment import same_run, topic_places
from curator.importing.folders import SMALL_FILE, files_in
from curator.importing.formats import (
    bertopic,
    ldavis,
    mallet,
    mallet_state,
    mallet_weights,
    printed,
    weight_entries,
    weight_matrix,
    weight_pairs,
    word_entries,
    word_grid,
    word_lines,
    word_lists,
    word_matrix,
)
from curator.importing.model_file import ModelFile, quiet
from curator.importing.options import DEFAULTS, ReadOptions
from curator.importing.raw_doc_topics import RawDocTopics
from curator.progress import Progress
from curator.records.column_names import is_familiar
from curator.topics import DocTopics, TopicModel

_DOC_TOPICS = "doc-topics, the weight of each topic in each document"

# The more particular a format, the sooner it is tried.
_TOPIC_READERS: tuple[Callable[[ModelFile], TopicModel | None], ...] = (
    ldavis.read_topics,
    bertopic.read_topics,
    mallet.read_report,
    mallet_state.read_topics,
    mallet.read_counts,
    mallet.read_keys,
    printed.read_matrix,
    printed.read_headings,
    word_entries.read_topics,
    word_lists.read_topics,
    bertopic.read_topic_names,
    word_matrix.read_topics,
    word_grid.read_topics,
)
_WEIGHT_READERS: tuple[Callable[[ModelFile], RawDocTopics | None], ...] = (
    bertopic.read_weights,
    mallet_state.read_weights,
    mallet_weights.read_weights,
    weight_pairs.read_lists,
    weight_entries.read_weights,
    weight_pairs.read_cells,
    weight_matrix.read_weights,
)


def read_model(
    path: Path, progress: Progress | None = None, options: ReadOptions = DEFAULTS
) -> TopicModel:
    """The topics in a file, or in a folder's likeliest file. Doubts are warned of to `progress`."""
    progress = progress or Progress()
    if path.is_dir():
        from curator.importing.discovery import model_in

        path = model_in(path, progress, options)
    file = ModelFile(path, options, progress)
    model = model_of(file)
    file.tell()
    return model


def read_doc_topics(
    path: Path, model: TopicModel, progress: Progress | None = None, options: ReadOptions = DEFAULTS
) -> DocTopics:
    """The doc-topics in a file, fitted to the model. Those of another run raise `FileError`."""
    file = ModelFile(path, options, progress or Progress())
    doc_topics = doc_topics_of(file, model)
    file.tell()
    return doc_topics


def own_doc_topics(
    path: Path, model: TopicModel, progress: Progress, options: ReadOptions
) -> DocTopics | None:
    """The doc-topics inside the file or folder that `model` was read from, if it holds any."""
    if path.is_dir():
        from curator.importing.discovery import discover

        found = discover([path], progress, options, chosen={"records": None})
        return found.doc_topics if found.model == model else None
    if model.format in (mallet_state.FORMAT, bertopic.FORMAT):
        try:
            return read_doc_topics(path, model, progress, options)
        except FileError as error:
            progress.warn(f"The project has no doc-topics. {error}")
    return None


def model_of(file: ModelFile) -> TopicModel:
    """The file's topics, or else an error that says what the file holds instead."""
    file.choose_sheet(lambda sheet: _holds_topics(sheet, if_guessed=True), "topics")
    if model := _topics(file):
        return model
    if file.is_markup:
        raise file.error("this XML or HTML file holds no topics in any known form.")
    if (sample := sample_doc_topics(file)) and not sample.is_guess:
        raise file.error(f"it holds {_DOC_TOPICS}. The file of the topics' words is needed too.")
    if _holds_records(file):
        raise file.error("it holds records, and no topics. A model can be trained on them.")
    if model := word_lines.read_topics(file):
        return model
    raise file.error("no topics were found in it. At its simplest, a model is lines of words.")


def doc_topics_of(file: ModelFile, model: TopicModel) -> DocTopics:
    file.is_for_bertopic = "BERTopic" in model.format
    file.choose_sheet(sample_doc_topics, "doc-topics")
    if _holds_only_topics(file):
        raise file.error(f"it holds the topics' words, and not {_DOC_TOPICS}.")
    if (raw := _weights(file)) is None:
        raise file.error(f"it does not hold {_DOC_TOPICS}.")
    if not raw.count:
        raise file.error("it holds no documents.")
    places = topic_places(raw, model)
    if not raw.words and all(map(str.isdigit, raw.labels)):
        _check_neighbours(file, model)
    return raw.finished(places)


def sample_doc_topics(file: ModelFile) -> RawDocTopics | None:
    """The first documents' weights, if the file holds doc-topics."""
    if not _holds_only_topics(file):
        with file.trial(), suppress(FileError):
            return _weights(file)
    return None


def _topics(file: ModelFile) -> TopicModel | None:
    return next(filter(None, (reader(file) for reader in _TOPIC_READERS)), None)


def _weights(file: ModelFile) -> RawDocTopics | None:
    return next(filter(None, (reader(file) for reader in _WEIGHT_READERS)), None)


def _holds_topics(file: ModelFile, *, if_guessed: bool) -> bool:
    with file.trial(), suppress(FileError):
        return _topics(file) is not None and (if_guessed or not file.is_guess)
    return False


def _holds_only_topics(file: ModelFile) -> bool:
    """Tables of words can pass for doc-topics, so the readers of topics have the first say."""
    holds_both = mallet_state.is_state(file) or bertopic.is_topics_json(file)
    return not holds_both and _holds_topics(file, if_guessed=False)


def _holds_records(file: ModelFile) -> bool:
    rows = [[cell for cell in row.cells if cell] for row in file.first_rows[:6]]
    is_marc = file.start[:5].isdigit() and b"\x1e" in file.start
    return is_marc or any(sum(map(is_familiar, cells)) >= max(2, len(cells) / 3) for cells in rows)


def _check_neighbours(file: ModelFile, model: TopicModel) -> None:
    """Most doc-topics name no words, but the model that they were saved beside does."""
    rivals: list[str] = []
    sizes = files_in(file.path.parent)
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
