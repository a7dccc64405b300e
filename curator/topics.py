"""A topic model as every reader delivers it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

# The window imports this module as it starts, before it needs numpy.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

TOP_WORDS = 10
"""How many of a topic's words are shown and scored."""

MIN_WEIGHT = 0.01
"""A topic's weight in a document is dropped below this; it is also the lowest tag threshold."""


@dataclass(frozen=True)
class Topic:
    """One topic. `id` is the model's own number; `words` are in the model's order.

    No word is empty or repeated. A topic that its model left empty has no words at all.
    """

    id: str
    words: tuple[str, ...]
    weights: tuple[float, ...] | None = None
    alias: str = ""
    """What the tool shows when that is not `id`, such as 'circle 3' in LDAvis."""


@dataclass(frozen=True)
class TopicModel:
    """The topics of one run of one tool."""

    topics: tuple[Topic, ...]
    format: str
    """What the file was read as, such as 'MALLET topic keys'."""
    alphas: tuple[float, ...] = ()
    """Each topic's alpha, where the file gives it. It tells the doc-topics of two runs apart."""


@dataclass(frozen=True, eq=False)
class DocTopics:
    """The weight of each topic in each document, as three parallel arrays of entries."""

    count: int
    """The number of documents, those with no topic included."""
    names: tuple[str, ...] | None
    """Each document's name as the file gives it, or None if it gives only row numbers."""
    documents: "NDArray[np.int32]"
    """Each entry's document, counted from 0."""
    topics: "NDArray[np.int32]"
    """Each entry's topic, as an index into `TopicModel.topics`."""
    weights: "NDArray[np.float64]"
    """Each entry's weight, from `MIN_WEIGHT` to 1."""
    texts: tuple[str, ...] | None = None
    """Each document's text, where the file holds that instead of a name (BERTopic)."""
    format: str = ""
    """What the file was read as, such as 'MALLET doc-topics'."""
    path: Path | None = None
