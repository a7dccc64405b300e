"""What every vocabulary reader delivers: a stream of small facts, in any order."""

from typing import TypeAlias

NO_URI = "<none>"
"""Starts the stand-in for the URI of a heading that has none. No URI may hold its brackets."""


class Relation:
    """What a fact says of its subject. Vocabulary files store the first three by number.

    They are plain numbers, since SQLite is much slower to take the members of an enum.
    """

    PREFERRED = 0
    ALTERNATIVE = 1
    HIDDEN = 2
    """A misspelling or the like: it finds the heading, and is never shown."""
    NOTE = 3
    CONCEPT = 4
    """The source says that the subject is a concept."""
    EXCLUDED = 5
    """The subject is withdrawn, or is something other than a heading."""
    SCHEME = 6
    IN_SCHEME = 7
    ELSEWHERE = 8
    """It is another vocabulary's heading, quoted as a match, unless it is IN_SCHEME too."""
    SUBDIVISION = 9
    """It may only follow a heading. The value is its kind, if that is stated."""
    ALSO_HEADING = 10
    """It may stand alone, even if it is a subdivision too."""
    FIELD = 11
    """The MARC field of its kind."""
    MARC_KEY = 12
    """Its authority field, as LC's bflc:marcKey writes it: '1001 $aTwain, Mark,$d1835-1910'."""
    PART = 13
    """The position and the MARC field of one of its parts: '002 651'."""

    # The rest link nodes, and are resolved into the above.
    BROADER = 14
    KNOWN_AS = 15
    """A name by which other entries refer to it: a label, a local id or a MeSH tree number."""
    BROADER_KNOWN_AS = 16
    TITLE = 17
    PREFERRED_NODE = 18
    """This and the next three name a node whose LITERAL_FORM is the text, as in SKOS-XL."""
    ALTERNATIVE_NODE = 19
    HIDDEN_NODE = 20
    NOTE_NODE = 21
    LITERAL_FORM = 22
    TERMS_AT = 23
    """Names a node whose alternative labels are the subject's, as MeSH's concepts are."""
    NOTE_AT = 24
    PARTS = 25
    """Names an RDF list of its parts. The next two make up such a list."""
    FIRST = 26
    REST = 27


Fact: TypeAlias = tuple[str, int, str, str]
"""The subject's URI, the relation, a text or another URI, and the text's language tag."""


def is_replaced(uri: str, successor: str) -> bool:
    """False where the successor is the same term in a later release, as in Homosaurus."""
    return uri.rpartition("/")[2] != successor.strip("<>").rpartition("/")[2]
