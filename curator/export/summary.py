"""What an export does and did, in figures and in words."""

from dataclasses import dataclass
from pathlib import Path

from curator.strings import counted
from curator.tagging.estimate import Estimate

ENOUGH_CHECKS = 10
"""With fewer random answers no precision is drawn from them: one yes would read as 100%."""


@dataclass
class Counts:
    """What an export does to the records."""

    records: int = 0
    """All the project's records."""
    changed: int = 0
    """Those that gain a tag."""
    tags: int = 0
    """The tags that they gain."""
    present: int = 0
    """Tags that are not added because the record has them already."""
    covered: int = 0
    """The records that gain a tag, or have one of the tags already."""
    removed: int = 0
    """Our earlier tags that are withdrawn or corrected."""
    altered: int = 0
    """The records that gain a tag or lose one."""
    published: int = 0
    """The records that a public format shows, tagged or not."""


@dataclass(frozen=True)
class Plan:
    """What an export does. As text it is the counts, in a few sentences."""

    topics: int
    approved: int
    """How many of the topics are approved."""
    other_subjects: int
    """The approved subjects that no topic gave."""
    threshold: float | None
    """None unless the tags go by their topics' weight."""
    counts: Counts
    estimate: Estimate
    notes: tuple[str, ...]
    """What else the user should know."""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.headline, precision_in_words(self.estimate)]))

    @property
    def headline(self) -> str:
        counts = self.counts
        text = f"{self.approved:,} of {counted(self.topics, 'topic')} approved"
        if self.other_subjects:
            text += f", and {counted(self.other_subjects, 'other subject')}"
        if not counts.records:
            return f"{text}."
        text += (
            f": {counted(counts.tags, 'new tag')} on {counts.changed:,} of "
            f"{counted(counts.records, 'record')}"
        )
        text += "." if self.threshold is None else f", at a threshold of {self.threshold:g}."
        if counts.published:
            text += f" To publish: {counted(counts.published, 'record')}, tagged or not."
        if counts.removed:
            text += f" To remove: {counted(counts.removed, 'tag')} from an earlier export."
        if counts.present:
            text += f" Not added again: {counted(counts.present, 'tag')} that the records have."
        return text


@dataclass(frozen=True)
class ExportReport:
    """What an export did. As text it is the summary that the command prints."""

    files: tuple[Path, ...]
    done: Plan
    steps: tuple[str, ...]
    """How to load or use the file."""

    def __str__(self) -> str:
        steps = (f"  {number}. {step}" for number, step in enumerate(self.steps, 1))
        return "\n".join([f"Wrote {' and '.join(map(str, self.files))}.", str(self.done), *steps])


def precision_in_words(estimate: Estimate) -> str:
    """How far to trust the tags that go by confidence. Empty if there are none."""
    if estimate.expected is None:
        return ""
    if not estimate.unchecked:
        return "You have confirmed each of the tags."
    if estimate.precision is None:
        return (
            f"The program expects about {estimate.expected:.0%} of the tags to be right. That is "
            "a guess until some have been checked at random."
        )
    low, high = estimate.interval
    checks = counted(estimate.sampled, "random check")
    if estimate.sampled < ENOUGH_CHECKS:
        return (
            f"Perhaps {min(max(estimate.expected, low), high):.0%} of the tags are right: between "
            f"{low:.0%} and {high:.0%}, going by only {checks} (95% interval)."
        )
    return (
        f"About {estimate.precision:.0%} of the tags are right: between {low:.0%} and {high:.0%}, "
        f"going by {checks} (95% interval)."
    )
