"""Advice and decisions in a librarian's words."""

from curator.advice.scoring.assessment import GOOD, Assessment, JunkKind
from curator.gui.theme import Tone
from curator.project.review import Review

_FAULTS: dict[JunkKind, str] = {
    "language": "Language",
    "numerals": "Numerals",
    "boilerplate": "Boilerplate",
    "foreign": "Foreign filler",
    "fragments": "Broken words",
    "names": "Names",
    "prose": "Filler words",
    "series": "Series title",
    "form": "Form/genre",
    "scattered": "Catch-all",
    "mixed": "Two subjects",
    "unrelated": "Unrelated",
    "intruders": "Stray words",
    "duplicate": "Duplicate",
}


def opinion(assessment: Assessment) -> tuple[str, Tone]:
    """The product's opinion of a topic."""
    if assessment.junk:
        return "probably junk", "bad"
    if not assessment.judged:
        return "not enough evidence", "muted"
    if any(finding.kind == "mixed" for finding in assessment.findings):
        return "mixed", "doubtful"
    return ("good", "good") if assessment.quality >= GOOD else ("fair", "doubtful")


def status(review: Review, assessment: Assessment | None) -> tuple[str, Tone]:
    """The librarian's decision, or until then what deserves their attention."""
    if review.decision == "approved":
        return "✓ Approved", "good"
    if review.decision == "junk":
        return "✕ Junk", "muted"
    if review.carried:
        return "→ To confirm", "accent"
    if assessment is None:
        return "", "muted"
    kinds = {finding.kind for finding in assessment.findings}
    fault = next((name for kind, name in _FAULTS.items() if kind in kinds), "Flagged")
    if assessment.junk:
        return f"⚑ {fault}", "bad"
    if "mixed" in kinds:
        return fault, "doubtful"
    return ("" if assessment.judged else "? No evidence"), "muted"


def reasons(assessment: Assessment) -> str:
    if assessment.findings:
        return " ".join(finding.reason for finding in assessment.findings)
    if not assessment.judged:
        return (
            "The references know too few of these words to judge them. Trust your own reading, "
            "or add a reference in this subject or language."
        )
    if assessment.quality >= GOOD:
        return (
            "Its best records are alike." if assessment.by_records else "The words belong together."
        )
    if assessment.by_records:
        return "Its best records are only loosely alike. Look at them before you decide."
    return "The words are related, but only loosely. Look at the records before you decide."
