"""The headings that each text names most plainly."""

from dataclasses import fields

import numpy as np

from curator.progress import Progress
from curator.tagging.arrays import Floats, first_in_groups
from curator.tagging.texts import Texts
from curator.vocabulary.naming import Namings, namings_in_blocks
from curator.vocabulary.vocabulary import Vocabulary

# An abstract names hundreds of LCSH's headings, which a large collection has no memory for.
_MOST_A_TEXT = 20


def plainest_namings(texts: Texts, vocabulary: Vocabulary | None, progress: Progress) -> Namings:
    """Its `record` is a text."""
    names = [field.name for field in fields(Namings)]
    blocks = [[np.zeros(0, kind) for kind in (np.int32, np.int32, np.uint8, np.uint8, np.uint8)]]
    for block in namings_in_blocks(texts.corpus, vocabulary, progress) if vocabulary else ():
        kept = first_in_groups(block.record, plainness(block), _MOST_A_TEXT)
        blocks.append([getattr(block, name)[kept] for name in names])
    return Namings(*map(np.concatenate, zip(*blocks, strict=True)))


def plainness(namings: Namings) -> Floats:
    """Roughly how far each naming shows that the text is about the heading, from 0 to 1."""
    found = np.where(namings.length > 1, np.float32(1), np.float32(0.5))
    found[namings.qualified] *= 0.4
    found[namings.nested] *= 0.4
    found[~namings.verbatim] *= 0.3
    found[~namings.preferred] *= 0.7
    found[~namings.in_title] *= np.minimum(0.2 * namings.count[~namings.in_title], 0.8)
    return found
