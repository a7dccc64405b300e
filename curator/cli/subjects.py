"""Commands that list and decide subjects. A subject is named by its URI, or by its text."""

from pathlib import Path

import click

from curator.api import results
from curator.cli import console, options

_names = click.argument("names", metavar="SUBJECT...", nargs=-1, required=True)


@click.command()
@options.project
@options.output_format
def subjects(path: Path, output: str) -> None:
    """List the approved subjects, and how many records each is on."""
    with console.api(path) as project:
        found = project.subjects()
    console.say_results(output, results.ApprovedSubject, found, "No subject is approved yet.")


@click.command()
@options.project
@options.limit(50)
@options.output_format
def proposals(path: Path, limit: int, output: str) -> None:
    """List subjects that no topic gave, the most worthwhile first."""
    with console.api(path) as project:
        found = project.proposals(limit)
    console.say_results(output, results.Proposal, found, "There are no proposals.")


@click.command()
@options.project
@_names
def accept(path: Path, names: tuple[str, ...]) -> None:
    """Approve proposals or headings, and let each find its records."""
    with console.deciding(path) as project:
        project.accept(*names)


@click.command()
@options.project
@_names
def reject(path: Path, names: tuple[str, ...]) -> None:
    """Turn proposals down, or withdraw subjects from their topics and records."""
    with console.deciding(path) as project:
        project.reject(*names)


@click.command()
@options.project
@click.argument("name", metavar="SUBJECT")
@click.option("--label", metavar="TEXT", help="Its new label, as free text.")
@click.option("--heading", metavar="URI", help="Its new heading, by URI or as “Main--Part”.")
def rename(path: Path, name: str, label: str | None, heading: str | None) -> None:
    """Give a subject another label or a heading, or merge it into another subject."""
    if bool(label) == bool(heading):
        raise click.UsageError("Give --label or --heading.")
    with console.deciding(path) as project:
        project.rename(name, label, heading=heading)


COMMANDS = (subjects, proposals, accept, reject, rename)
