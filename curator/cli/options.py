"""Options that several commands share, and what they mean to the core."""

from collections.abc import Callable, Container, Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeVar

import click

from curator.cli.console import FILE, tell
from curator.progress import Progress

if TYPE_CHECKING:
    from curator.advice.advice import Sources
    from curator.importing.options import ReadOptions
    from curator.records.record import Collection, Columns

F = TypeVar("F", bound=Callable[..., Any])


def _all(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


project = click.argument("path", metavar="PROJECT", type=FILE)
output_format = click.option(
    "--format",
    "output",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    help="How to print the list.",
)
force = click.option("--force", is_flag=True, help="Replace a file that it did not write itself.")
encoding = click.option("--encoding", metavar="NAME", help="The files’ encoding, if misread.")
advice = _all(
    click.option("--reference", type=FILE, metavar="STORE", help="A store made by “index”."),
    click.option("--semantic", is_flag=True, help="Use the language model; download it once."),
    click.option("--encoder", type=FILE, metavar="FOLDER", help="Your own copy of that model."),
    click.option("--vocabulary", type=FILE, metavar="FILE", help="Headings: SKOS, TSV or CSV."),
    click.option("--vocabulary-code", metavar="CODE", help="Its MARC source code, such as yso."),
    click.option("--vocabulary-language", metavar="TAG", help="Its language, such as en."),
)
reading = _all(
    click.option("--sheet", metavar="NAME", help="The workbook’s sheet that holds the model."),
    click.option(
        "--topics-as", type=click.Choice(["rows", "columns"]), help="Where a table has its topics."
    ),
    click.option(
        "--ldavis-from", type=click.IntRange(0, 1), help="An LDAvis model’s first topic number."
    ),
)
columns = _all(
    click.option("--id-column", metavar="NAME", help="The records’ column of ids."),
    click.option("--title-column", metavar="NAME", help="The records’ column of titles."),
    click.option("--text-column", metavar="NAME", multiple=True, help="A column of text; repeat."),
    click.option(
        "--subject-column", metavar="NAME", multiple=True, help="A column of subjects; repeat."
    ),
    click.option("--records-sheet", metavar="NAME", help="The workbook’s sheet of records."),
)
joining = _all(
    click.option("--doc-topics", type=FILE, metavar="FILE", help="Each document’s topic weights."),
    click.option(
        "--weights",
        type=click.Choice(["shares", "as-given"]),
        help="Whether to scale a document’s weights to add up to 1.",
    ),
    click.option("--records", type=FILE, metavar="FILE", help="The catalogue’s records."),
    click.option(
        "--match-by", type=click.Choice(["id", "order"]), help="How to find each document’s record."
    ),
    columns,
)


def limit(default: int) -> Callable[[F], F]:
    positive = click.IntRange(min=1)
    return click.option("--limit", type=positive, default=default, metavar="N", help="How many.")


def warn_unused(names: Container[str], when: str) -> None:
    """Point out those of these options that were typed, as they have no effect."""
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source is click.core.ParameterSource.COMMANDLINE:
            tell(f"Warning: {'/'.join(option.opts + option.secondary_opts)} has no effect {when}.")


def sources_of(options: Mapping[str, Any], progress: Progress) -> "Sources":
    """Fetch and import what the `advice` options name."""
    from curator.advice.advice import Sources

    vocabulary = None
    if options["vocabulary"]:
        from curator.vocabulary.library import import_vocabulary

        code, language = options["vocabulary_code"], options["vocabulary_language"]
        vocabulary = import_vocabulary(
            options["vocabulary"], progress, code=code, language=language
        )
    else:
        warn_unused(("vocabulary_code", "vocabulary_language"), "without --vocabulary")
    if options["encoder"]:
        from curator.text.encoder import load_encoder

        load_encoder(options["encoder"])
    elif options["semantic"]:
        from curator.text.encoder import download_encoder

        download_encoder(progress)
    return Sources(options["reference"], vocabulary, options["encoder"] or options["semantic"])


def read_options(options: Mapping[str, Any]) -> "ReadOptions":
    from curator.importing.options import ReadOptions

    return ReadOptions(**{field.name: options.get(field.name) for field in fields(ReadOptions)})


def columns_of(options: Mapping[str, Any]) -> "Columns":
    from curator.records.record import Columns

    return Columns(
        id=options["id_column"],
        title=options["title_column"],
        text=options["text_column"] or None,
        sheet=options["records_sheet"],
        subjects=options["subject_column"] or None,
    )


def records_of(options: Mapping[str, Any], progress: Progress) -> "Collection | None":
    from curator.records.read import read_records

    if path := options["records"]:
        return read_records(
            path, progress, columns=columns_of(options), encoding=options["encoding"]
        )
    unused = [name for name in options if name.endswith(("_column", "records_sheet"))]
    warn_unused(unused, "without --records")
    return None
