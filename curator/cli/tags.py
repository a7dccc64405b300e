"""Commands that show, check and change the tags of single records."""

from collections.abc import Sequence
from pathlib import Path

import click

from curator.api import results
from curator.cli import console, options
from curator.strings import counted

_IS_RIGHT = {"yes": True, "y": True, "no": False, "n": False}
_record = click.argument("record_id", metavar="RECORD")


@click.command()
@options.project
@options.limit(20)
@options.output_format
def questions(path: Path, limit: int, output: str) -> None:
    """List the tags most worth checking."""
    with console.api(path) as project:
        found = project.questions(limit)
    console.say_results(output, results.Question, found, "There is nothing to check.")


@click.command()
@options.project
@click.argument("words", metavar="RECORD SUBJECT yes|no ...", nargs=-1, required=True)
def answer(path: Path, words: Sequence[str]) -> None:
    """Say whether tags are right. Several answers make one step."""
    if len(words) % 3:
        raise click.UsageError("Each answer is a record’s id, a subject, and yes or no.")
    for word in words[2::3]:
        if word.lower() not in _IS_RIGHT:
            raise click.UsageError(f"An answer is yes or no, not “{word}”.")
    said = [_IS_RIGHT[word.lower()] for word in words[2::3]]
    with console.api(path) as project:
        project.answer(zip(words[::3], words[1::3], said, strict=True))
        found = project.precision()
    console.say(f"Saved {counted(len(said), 'answer')}.")
    if found:
        interval = f"{found.low:.0%} to {found.high:.0%}"
        sample = counted(found.answers, "random question")
        console.say(
            f"About {found.share:.0%} of the tags are right ({interval}), going by {sample}."
        )


@click.command()
@options.project
@_record
@options.limit(5)
@options.output_format
def suggestions(path: Path, record_id: str, limit: int, output: str) -> None:
    """List subjects for one record, approved or not."""
    with console.api(path) as project:
        found = project.suggestions(record_id, limit)
    console.say_results(output, results.Suggestion, found, "There are no suggestions.")


@click.command()
@options.project
@_record
@options.output_format
def tags(path: Path, record_id: str, output: str) -> None:
    """List one record’s tags, with their evidence."""
    with console.api(path) as project:
        found = project.tags(record_id)
    console.say_results(output, results.Tag, found, "The record has no tags.")


@click.command()
@options.project
@click.argument("subject")
@click.argument("record_ids", metavar="RECORD...", nargs=-1, required=True)
@click.option("--remove", is_flag=True, help="Take the subject off them instead.")
def tag(path: Path, subject: str, record_ids: Sequence[str], remove: bool) -> None:
    """Put any subject on records, or take it off."""
    with console.deciding(path) as project:
        (project.remove_tag if remove else project.add_tag)(subject, *record_ids)


@click.command("choose-tags")
@options.project
@click.argument("sureness", metavar="LEVEL")
def choose_tags(path: Path, sureness: str) -> None:
    """Trade more tags for surer ones, or go by topics’ weights alone.

    LEVEL is most, more, balanced, surer or surest; or weight.
    """
    with console.api(path) as project:
        project.choose_tags(sureness.lower())
        count = sum(subject.tags for subject in project.subjects())
    console.say(f"The project now has {counted(count, 'tag')}.")


COMMANDS = (questions, answer, suggestions, tags, tag, choose_tags)
