"""The `curator` command, and how its failures reach the user."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from curator import __version__
from curator.cli.console import tell
from curator.errors import Cancelled, CuratorError

_INTERRUPTED = 130
# Each module with `COMMANDS`, and its heading in the help. They are loaded in this order until the
# command is found.
_SECTIONS = {
    "scoring": "Without a project",
    "window": "In the window",
    "projects": "Projects and their topics",
    "subjects": "Subjects",
    "tags": "Tags",
    "updating": "Month by month",
    "exporting": "For the catalogue",
    "studies": "Teams and studies",
}


class _Program(click.Group):
    """Loads no more modules than it takes to find a command."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in _SECTIONS:
            if cmd_name in self.commands:
                break
            self.commands.update({command.name: command for command in _commands_in(module)})
        return self.commands.get(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Take a first word that is no command, but looks like a file, as one to open."""
        first, *rest = args
        if Path(first).suffix or (os.path.lexists(first) and not self.get_command(ctx, first)):
            args = ["open", *args]
        elif first == "help":
            args = [*rest, "--help"]
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for module, heading in _SECTIONS.items():
            shown = [command for command in _commands_in(module) if not command.hidden]
            with formatter.section(heading):
                formatter.write_dl([(each.name, each.get_short_help_str(200)) for each in shown])


def _commands_in(module: str) -> Any:
    return import_module(f"curator.cli.{module}").COMMANDS


@click.group(
    "curator",
    cls=_Program,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
@click.version_option(__version__, prog_name="Topic Curator")
@click.pass_context
def program(context: click.Context) -> None:
    """Review a topic model, name its good topics, and export them as subject tags.

    With no command, opens the window: on FILE, if you name a project, a model or records.
    """
    if context.invoked_subcommand is None:
        from curator.cli.window import open_window

        context.invoke(open_window)


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status. No failure ends in a traceback."""
    _prepare_streams()
    # Ending by an exception lets a half-written file be cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # On Windows click would take a label or a file's name for a pattern, even in quotes.
        status = program.main(
            arguments, "curator", standalone_mode=False, windows_expand_args=False
        )
        sys.stdout.flush()
    except click.UsageError as error:
        tell(f"Error: {_usage_message(error)}")
        return error.exit_code
    except CuratorError as error:
        tell(f"Error: {error}")
    except (click.Abort, Cancelled, KeyboardInterrupt):
        tell("Stopped.")
        return _INTERRUPTED
    except MemoryError:
        tell("Error: the computer ran out of memory.")
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            tell(f"Error: {error.filename or 'the output'}: {error.strerror or error}.")
        # Python would fail again as it flushes on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except Exception as bug:
        from curator.io.error_log import log_bug

        log = log_bug(bug)
        where = f" The details are in {log}." if log else ""
        tell(f"Error: something unexpected went wrong ({bug!r}).{where}")
    else:
        return status or 0
    return 1


def _usage_message(error: click.UsageError) -> str:
    message = error.format_message()
    if message.startswith("Got unexpected extra"):
        message += ". Put quotation marks around a name or a label that has spaces."
    return f"{message} See “{error.ctx.command_path if error.ctx else 'curator'} --help”."


def _prepare_streams() -> None:
    """Write UTF-8 whatever the locale. A windowed build on Windows has no streams at all."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
