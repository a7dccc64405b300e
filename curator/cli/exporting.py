"""The command that writes the approved tags."""

from pathlib import Path
from typing import Any

import click

from curator.cli import console, options
from curator.cli.console import FILE


@click.command()
@options.project
@click.argument("target", metavar="OUT", type=FILE)
@click.option(
    "--format",
    "name",
    metavar="FORMAT",
    help="table, marc, marcxml, mrk, dspace, omeka, mods, oai-dc, tags-csv, topics-csv, xlsx, "
    "site, skos, annif or report. By default, the form that the records came in.",
)
@click.option("--threshold", type=float, metavar="X", help="The least weight that earns a tag.")
@click.option("--changed-only", is_flag=True, help="Leave out records that do not change.")
@click.option("--provenance/--no-provenance", default=True, help="MARC: add an 883 to each tag.")
@click.option("--organisation", metavar="CODE", default="", help="MARC: your code, for the 883.")
@click.option("--utf8", is_flag=True, help="MARC: convert MARC-8 records to UTF-8.")
@click.option("--base-uri", metavar="URI", default="", help="SKOS, Annif: how new URIs start.")
@click.option("--title", metavar="TEXT", default="", help="Site: the collection’s name.")
@click.option(
    "--record-url", metavar="URL", default="", help="Site: a record’s address, with {id} in it."
)
@click.option(
    "--field",
    "fields",
    metavar="NAME",
    multiple=True,
    help="Site: a field to publish beside the title. Repeat it for each. By default text, "
    "subjects and id.",
)
@click.option("--dry-run", is_flag=True, help="Give the counts, and write nothing.")
@options.force
def export(
    path: Path, target: Path, name: str | None, dry_run: bool, force: bool, **chosen: Any
) -> None:
    """Write the approved tags in a form that a catalogue loads."""
    from curator.export import run
    from curator.project.guard import Guard

    settings = run.ExportOptions(fields=chosen.pop("fields") or None, **chosen)
    with console.project(path) as (project, progress):
        format = run.format_named(project, name and name.lower(), target)
        unused = vars(settings).keys() - {"threshold", *format.options}
        options.warn_unused(unused, f"on the format {format.name}")
        if dry_run:
            run.check_target(Guard(project, "export", force=force), format, target)
            plan = run.plan(project, format.name, settings, progress)
            shown = (
                run.preview(project, format.name, settings, progress) if format.is_public else []
            )
            lines = [str(plan), *plan.notes, *(f"\n{each.after}" for each in shown[:1])]
        else:
            lines = [str(run.export(project, target, format.name, settings, progress, force=force))]
    console.say("\n".join(lines))


COMMANDS = (export,)
