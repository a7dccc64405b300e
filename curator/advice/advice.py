"""Advice as plain data. `advisor` makes it; this module loads none of that machinery."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from curator.advice.labels.suggestion import Suggestion
from curator.advice.scoring.assessment import Assessment


@dataclass(frozen=True)
class Sources:
    """What to consult besides the built-in WordNet."""

    reference: Path | None = None
    """A store."""
    vocabulary: Path | None = None
    """An imported vocabulary."""
    encoder: Path | bool = False
    """True for the downloaded encoder, or the folder of a local copy."""


@dataclass(frozen=True)
class Advice:
    """Everything the product says about one topic."""

    assessment: Assessment
    suggestions: tuple[Suggestion, ...] = ()

    def public_scores(self) -> dict[str, Any]:
        """The assessment under the names that the commands and the API promise to keep."""
        found = self.assessment
        return {
            "quality": found.quality,
            "junk": found.junk,
            "junk_kinds": tuple(finding.kind for finding in found.findings),
            "reasons": tuple(finding.reason for finding in found.findings),
            "judged": found.judged,
            "pmi": found.pmi,
            "npmi": found.npmi,
            "conceptual": found.conceptual,
            "word_scores": dict(found.word_scores),
            "best_word": found.best_word,
            "worst_words": found.worst_words,
            "unknown_words": found.unknown_words,
        }


def ranked(advice: Mapping[str, Advice]) -> list[str]:
    """The topic ids, best topic first. Equals keep their order."""
    return sorted(advice, key=lambda topic_id: -advice[topic_id].assessment.quality)
