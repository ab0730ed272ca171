"""The `wsd` command. Each subcommand is the `command` of the module of the same name."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from wsd_tui import __version__
from wsd_tui.cli.console import prepare_streams, showing_progress, warn
from wsd_tui.cli.options import engine_options
from wsd_tui.core.errors import WsdError
from wsd_tui.engine.setup import Setup

COMMANDS = (
    "explain",
    "tag",
    "eval",
    "train",
    "reproduce",
    "senses",
    "kwic",
    "algorithms",
    "plugins",
    "setup",
    "doctor",
)


class Commands(click.Group):
    """Imports only the command that runs, and turns a user's mistake into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with showing_progress():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly.
        except WsdError as error:
            warn(f"Error: {error}")
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            warn(f"Error: {place}{error.strerror or error}")
        raise click.exceptions.Exit(1)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="wsd-tui")
@click.option("--plain", is_flag=True, help="Chat line by line, as when there is no terminal.")
@click.option(
    *("-r", "--resume"),
    is_flag=False,
    flag_value="last",
    metavar="[NUMBER]",
    help="Carry on with a saved chat; by default the last.",
)
@engine_options
@click.pass_context
def wsd(ctx: click.Context, plain: bool, resume: str | None, setup: Setup) -> None:
    """See what a word means in a sentence, and why. With no command, opens the chat."""
    ctx.obj = setup
    if ctx.invoked_subcommand is None:
        from wsd_tui.cli.chat import open_chat

        ctx.exit(open_chat(setup, resume, plain=plain))


def main() -> None:
    # Our matrices are too small to gain from BLAS threads, and starting them takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    # On Windows, click would take a sentence's *marks* for file patterns, and expand its %words%.
    wsd(prog_name="wsd", windows_expand_args="explain" not in sys.argv)
