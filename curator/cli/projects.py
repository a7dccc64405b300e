"""Commands that make a project, review it and show where the review stands."""

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from curator.cli import console, options
from curator.cli.console import FILE
from curator.progress import Progress
from curator.strings import counted, listed

if TYPE_CHECKING:
    from curator.advice.advice import Sources
    from curator.records.record import Collection
    from curator.topics import TopicModel


@click.command()
@options.project
@click.option("--model", type=FILE, metavar="MODEL", required=True, help="The model’s topics.")
@options.joining
@options.advice
@options.encoding
@options.reading
def new(path: Path, model: Path, **chosen: Any) -> None:
    """Make a project from a model that another tool wrote."""
    from curator.importing.read import own_doc_topics, read_model
    from curator.project.create import create_project
    from curator.project.paths import refuse_existing

    refuse_existing(path)
    with console.progress() as progress:
        reading = options.read_options(chosen)
        topics = read_model(model, progress, reading)
        contents = _contents(topics, chosen, progress)
        if contents["doc_topics"] is None:
            contents["doc_topics"] = own_doc_topics(model, topics, progress, reading)
        contents["files"] += filter(None, [model, chosen["vocabulary"]])
        sources = _sources(chosen, progress)
        joined = create_project(path, topics, progress, sources=sources, **contents)
    _finish(path, "Created", contents["records"], joined.summary if joined else None)


@click.command()
@options.project
@options.joining
@options.encoding
def add(path: Path, **chosen: Any) -> None:
    """Add doc-topics or records to a project, or replace them."""
    from curator.project.adding import add_to_project

    if not (chosen["doc_topics"] or chosen["records"]):
        raise click.UsageError("Name --doc-topics, --records or both.")
    with console.project(path) as (project, progress):
        contents = _contents(project.model(), chosen, progress)
        joined = add_to_project(project, progress, **contents)
    _finish(path, "Updated", contents["records"], joined.summary if joined else None)


@click.command()
@options.project
@click.option("--records", type=FILE, metavar="FILE", required=True, help="The records.")
@click.option("--topics", type=int, metavar="N", help="How many; by default chosen to suit.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same model.")
@click.option("--keep-names/--drop-names", default=None, help="Whether proper nouns count.")
@click.option("--use-subjects", is_flag=True, help="Learn from the records’ subjects too.")
@click.option("--stop-word", "stop_words", metavar="WORD", multiple=True, help="Leave it out.")
@click.option("--iterations", type=int, metavar="N", help="By default chosen to suit.")
@options.columns
@options.advice
@options.encoding
def train(path: Path, **chosen: Any) -> None:
    """Make a project by training a model on records."""
    from curator.project.create import train_project
    from curator.project.paths import refuse_existing
    from curator.training.settings import TrainingSettings

    refuse_existing(path)
    names = (field.name for field in fields(TrainingSettings))
    settings = TrainingSettings(**{n: chosen[n] for n in names if chosen.get(n) is not None})
    with console.progress() as progress:
        collection = options.records_of(chosen, progress)
        assert collection is not None
        sources = _sources(chosen, progress)
        files = list(filter(None, [chosen["vocabulary"]]))
        trained = train_project(path, collection, settings, progress, files=files, sources=sources)
    _finish(path, "Created", collection, str(trained))


@click.command()
@options.project
@click.argument("topic_id", metavar="TOPIC")
@click.option("--label", metavar="TEXT", help="Give the topic this label, as free text.")
@click.option("--heading", metavar="URI", help="Give it this heading of a vocabulary.")
@click.option("--also", is_flag=True, help="Add that subject to those that the topic has.")
@click.option("--approve", is_flag=True, help="Put its subjects on its records.")
@click.option("--junk", is_flag=True, help="Mark it as junk.")
@click.option("--reset", is_flag=True, help="Forget its decision and subjects.")
def review(
    path: Path, topic_id: str, label: str | None, heading: str | None, **flags: bool
) -> None:
    """Label a topic, and approve it or mark it as junk."""
    from curator.project import decisions
    from curator.project.lookup import chosen_subject
    from curator.subjects import label_key

    if flags["approve"] + flags["junk"] + flags["reset"] > 1:
        raise click.UsageError("Choose one of --approve, --junk and --reset.")
    if flags["reset"] and (label or heading):
        raise click.UsageError("--reset removes the label, so it takes no --label or --heading.")
    if flags["also"] and not (label or heading):
        raise click.UsageError("--also needs a --label or a --heading.")
    decision: Any = "approved" if flags["approve"] else "junk" if flags["junk"] else None
    with console.project(path) as (project, _):
        subject = chosen_subject(project, label, heading)
        if subject and label and label_key(label) != label_key(subject.label):
            console.tell(f"Warning: the heading’s own text, “{subject.label}”, is the label.")
        if flags["reset"]:
            decisions.reset(project, [topic_id])
        elif subject and flags["also"]:
            decisions.decide(project, [topic_id], decision, also=[subject])
        else:
            decisions.decide(project, [topic_id], decision, subject)
        after = project.review(topic_id)
    labels = listed([each.label for each in after.subjects], len(after.subjects))
    console.say(f"Topic {topic_id}: {after.decision}" + (labels and f", {labels}"))


@click.command()
@options.project
@options.output_format
def status(path: Path, output: str) -> None:
    """List a project’s topics with their advice and decisions."""
    from curator.cli.listing import print_topics
    from curator.project.advising import current_advice
    from curator.project.stored_advice import load_basis

    with console.project(path) as (project, progress):
        advice = current_advice(project, progress)
        basis, reviews = load_basis(project), project.reviews()
    print_topics(output, list(project.topics.values()), advice, basis, reviews)


@click.command("download-language-model")
def download_language_model() -> None:
    """Fetch the language model, unless it is here already, and print its folder."""
    from curator.text.encoder import download_encoder

    with console.progress() as progress:
        folder = download_encoder(progress)
    console.say(str(folder))


def _sources(chosen: dict[str, Any], progress: Progress) -> "Sources":
    """A store that does not open must stop the command before a project is made."""
    if chosen["reference"]:
        from curator.reference.store import Store

        Store.open(chosen["reference"]).close()
    return options.sources_of(chosen, progress)


def _contents(model: "TopicModel", chosen: dict[str, Any], progress: Progress) -> dict[str, Any]:
    """What the `joining` options name, as arguments for making or extending a project."""
    from curator.importing.read import read_doc_topics

    weights, reading = chosen["doc_topics"], options.read_options(chosen)
    return {
        "records": options.records_of(chosen, progress),
        "doc_topics": weights and read_doc_topics(weights, model, progress, reading),
        "files": [weights] if weights else [],
        "match_by": chosen["match_by"],
    }


def _finish(path: Path, verb: str, records: "Collection | None", outcome: str | None) -> None:
    """Say how it went, and store advice, so that the project is whole without its sources."""
    from curator.project.advising import refresh_advice
    from curator.records.summary import summary

    if records:
        console.tell(" ".join(summary(records)))
    if outcome:
        console.tell(outcome)
    with console.project(path) as (project, progress):
        refresh_advice(project, progress)
        topics, held = len(project.topics), len(project.catalogue)
    console.say(f"{verb} {path}: {counted(topics, 'topic')}, {counted(held, 'record')}.")


COMMANDS = (new, add, train, review, status, download_language_model)
