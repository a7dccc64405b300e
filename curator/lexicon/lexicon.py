"""The built-in reference: WordNet, with vectors learnt from its glosses."""

import threading
from functools import cache

from curator.io.folders import RESOURCES
from curator.lexicon.tables import Tables, read_tables
from curator.lexicon.vectors import Vectors
from curator.lexicon.wordnet import WordNet

SHIPPED = RESOURCES / "lexicon"
_loading = threading.Lock()


class Lexicon(WordNet):
    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self.vectors = Vectors(self, tables)
        """How closely words and synsets are associated."""


@cache
def _shipped() -> Lexicon:
    return Lexicon(read_tables(SHIPPED))


def load_lexicon() -> Lexicon:
    """The lexicon that ships with the product. Every thread gets the same one."""
    with _loading:
        return _shipped()
