"""The commands for carrying a review over, for studies with people, and for comparing models."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from curator.cli import console, options
from curator.cli.console import FILE, say, say_table

if TYPE_CHECKING:
    from curator.studies.compare import ModelSummary
    from curator.studies.intrusion import Source
    from curator.studies.reports import ReportTable

_DISPUTED_LISTED = 10
_SOURCE = click.Choice(["closest", "farthest", "random"])

_seed = click.option("--seed", type=click.IntRange(0, 999_999), default=1, help="The test’s seed.")


@click.command()
@click.argument("old_project", type=FILE)
@click.argument("new_project", type=FILE)
def carry(old_project: Path, new_project: Path) -> None:
    """Offer an earlier review’s labels and junk decisions on a new model’s like topics."""
    from curator.studies.carry import carry

    with console.project(new_project) as (project, shown):
        summary = carry(old_project, project, shown)
    say(summary)


@click.command()
@options.project
@click.argument("out", type=FILE)
@click.option("--rater", default="", metavar="NAME", help="Fill in the colleague’s name.")
@click.option("--intruders", type=_SOURCE, help="Ask an intrusion test instead of ratings.")
@_seed
@options.force
def ask(
    path: Path, out: Path, rater: str, intruders: "Source | None", seed: int, force: bool
) -> None:
    """Write questions for a colleague. OUT ends in .xlsx, .csv or .curator."""
    from curator.studies.forms import Questionnaire, ask
    from curator.studies.intrusion import IntrusionTest

    if not intruders:
        options.warn_unused(["seed"], "without --intruders")
    test = IntrusionTest(intruders, seed) if intruders else None
    with console.project(path) as (project, shown):
        ask(project, out, Questionnaire(test), shown, rater, force=force)
    say(f"Wrote {out}. When it comes back, merge it with “curator merge”.")


@click.command()
@options.project
@click.argument("files", nargs=-1, required=True, type=FILE)
@options.encoding
@click.option(
    "--force", is_flag=True, help="Where a rater’s answers conflict, take the last file’s."
)
def merge(path: Path, files: Sequence[Path], encoding: str | None, force: bool) -> None:
    """Merge colleagues’ answers, from spreadsheets or copies of the project."""
    from curator.studies.merging import merge

    with console.project(path) as (project, shown):
        merged = merge(project, files, shown, encoding, overrule=force)
    say("\n  ".join([merged.summary, *merged.conflicts]))
    if merged.conflicts:
        say("To take the last file’s answers instead, merge again with --force.")


@click.command()
@options.project
@click.option("--save", type=FILE, metavar="FILE", help="Also write them to .xlsx or .csv.")
@options.force
def ratings(path: Path, save: Path | None, force: bool) -> None:
    """Show how far the raters agree, with each other and with the advice."""
    from curator.project.advising import current_advice
    from curator.studies import reports
    from curator.studies.agreement import agreement
    from curator.studies.forms import save_ratings
    from curator.studies.ratings import load_ratings

    with console.project(path) as (project, shown):
        advice = current_advice(project, shown)
        found = agreement(load_ratings(project), {id: a.assessment for id, a in advice.items()})
        if save:
            save_ratings(project, save, force=force)
    disputed = [topic for topic in found.topics[:_DISPUTED_LISTED] if topic.variance]
    say("\n".join(reports.agreement_lines(found)))
    _print(reports.raters_report(found), "\nRaters")
    _print(reports.topics_report(disputed, project.topics), "\nMost disputed")


@click.command()
@options.project
@click.option("--intruders", type=_SOURCE, default="random", help="Which topic they come from.")
@_seed
@click.option(
    "--rank-by",
    type=click.Choice(["quality", "conceptual"]),
    default="quality",
    help="What decides the top and bottom topics.",
)
def intrusion(path: Path, intruders: "Source", seed: int, rank_by: str) -> None:
    """Let the product take an intrusion test, and show its results beside people’s."""
    from curator.project.advising import current_advice
    from curator.project.stored_advice import load_sources
    from curator.studies import detection
    from curator.studies.intrusion import IntrusionTest, describe, questions
    from curator.studies.reports import detection_report

    test = IntrusionTest(intruders, seed)
    with console.project(path) as (project, shown):
        topics = list(project.topics.values())
        assessments = {id: a.assessment for id, a in current_advice(project, shown).items()}
        asked = questions(topics, test, shown)
        found = detection.results(
            detection.load_answers(project, test),
            detection.product_answers(asked, load_sources(project), shown),
            detection.rank_topics(assessments, conceptual=rank_by == "conceptual"),
        )
    _print(detection_report(found), f"Test {test.name}. {describe(test, topics)}")


@click.command()
@click.argument("paths", metavar="PROJECT...", nargs=-1, required=True, type=FILE)
def compare(paths: Sequence[Path]) -> None:
    """Show models side by side, judged by the first project’s references and settings."""
    from curator.project.stored_advice import load_sources
    from curator.studies.compare import summarise

    with console.project(paths[0]) as (first, shown):
        sources, settings = load_sources(first), first.settings()
        models = [summarise(path, sources, settings, shown) for path in dict.fromkeys(paths)]
    _print_comparison(models)


@click.command()
@options.project
@click.argument("counts", metavar="[N]...", nargs=-1, type=int)
@click.option("--folder", type=FILE, help="Where to put them; by default beside PROJECT.")
def sizes(path: Path, counts: Sequence[int], folder: Path | None) -> None:
    """Train a new project for each number of topics N, and recommend one."""
    from curator.studies.retrain import try_sizes, usual_sizes

    with console.project(path) as (project, shown):
        counts = counts or usual_sizes(len(project.topics))
        models = list(try_sizes(project, counts, folder or path.parent, shown))
    _print_comparison(models)


@click.command()
@options.project
@click.argument("new_project", type=FILE)
@click.option("--without", multiple=True, metavar="WORD", help="Leave out this word too; repeat.")
@click.option("--junk", multiple=True, metavar="TOPIC", help="Only this topic’s words; repeat.")
@click.option("--topics", type=int, metavar="N", help="How many topics; by default as many.")
def retrain(
    path: Path, new_project: Path, without: Sequence[str], junk: Sequence[str], topics: int | None
) -> None:
    """Train a new project without the struck-out words and those of the junk topics."""
    from curator.studies.retrain import retrain, unwanted_words

    with console.project(path) as (project, shown):
        reviews = project.reviews()
        marked = [id for id, review in reviews.items() if review.decision == "junk"]
        chosen = [project.topic(id).id for id in junk] or marked
        words = [*unwanted_words(project.topics, reviews, chosen), *without]
        summary = retrain(project, new_project, shown, without=words, topics=topics)
    say(summary)


def _print_comparison(models: Sequence["ModelSummary"]) -> None:
    from curator.studies.compare import recommend
    from curator.studies.reports import comparison_report

    _print(comparison_report(models))
    if len(models) > 1:
        say(f"\n{recommend(models)[1]}")


def _print(report: "ReportTable", title: str = "") -> None:
    if not report.rows:
        return
    if title:
        say(title)
    say_table([[name for name, _ in report.columns], *report.rows])


COMMANDS = (ask, merge, ratings, intrusion, compare, sizes, retrain, carry)
