"""`wsd plugins`. Only `list` and `check` import plugins, so a broken one can always be removed."""

from pathlib import Path

import click

from wsd_tui.cli.console import show, show_json, width
from wsd_tui.cli.options import json_option, setup_options
from wsd_tui.engine.setup import Setup
from wsd_tui.render.lines import line


@click.group(invoke_without_command=True)
@json_option
@setup_options("plugins")
@click.pass_context
def command(ctx: click.Context, as_json: bool, setup: Setup) -> None:
    """List, install, write and check plugins. A plugin is code that runs with your rights."""
    ctx.obj = setup
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_plugins, as_json=as_json)


@command.command("list")
@json_option
@setup_options("plugins")
def list_plugins(as_json: bool, setup: Setup) -> None:
    """Show each plugin's version and origin, what it adds, and any error."""
    from wsd_tui.plugins.registry import load_registry
    from wsd_tui.render.plugins import draw_plugins

    plugins = load_registry(setup.plugins).plugins
    if as_json:
        show_json(plugins)
    else:
        show(draw_plugins(plugins, width()))


@command.command()
@click.argument("specs", nargs=-1, required=True, metavar="SPEC...")
@click.option("-e", "--editable", is_flag=True, help="Run it from its folder, so that edits count.")
def install(specs: tuple[str, ...], editable: bool) -> None:
    """Install a plugin from a path, a git URL or a package's name."""
    from wsd_tui.plugins import install as installing

    for spec in specs:
        name = installing.install(spec, editable=editable)
        show([line(f"Installed {name}. `wsd plugins list` shows what it adds.")])


@command.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
def uninstall(names: tuple[str, ...]) -> None:
    """Remove an installed plugin, even one that can't be loaded."""
    from wsd_tui.plugins import install as installing

    for name in names:
        show([line(f"Uninstalled {installing.uninstall(name)}.")])


@command.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a working plugin package, with tests, into the folder NAME."""
    from wsd_tui.plugins.scaffold import write_package

    folder = Path(name)
    algorithm = write_package(folder)
    steps = [
        f"wsd plugins install -e {folder}",
        f'wsd explain "The canoe scraped the *bank* beside the water" -a {algorithm}',
        f"wsd plugins check {folder.name}",
    ]
    show([line(f"Wrote {folder}. Next:"), *(line("  ", step) for step in steps)])


@command.command()
@click.argument("names", nargs=-1, metavar="[NAME|FILE.py]...")
@json_option
@setup_options("algorithms", "lexicon", "plugins")
def check(names: tuple[str, ...], as_json: bool, setup: Setup) -> None:
    """Check that plugins keep the contract: by default all that you added, or else the built-ins.

    -a picks an algorithm and its options, and lets a remote one run. --lexicon gives a lexicon
    something to open. The built-ins are the plugin wsd-tui.
    """
    from wsd_tui.render.plugins import draw_findings
    from wsd_tui.testing import Kit, load_plugins

    lexicons = [setup.lexicon] if setup.lexicon != Setup().lexicon else []
    registry, plugins = load_plugins([*names, *map(Path, setup.plugins)])
    kit = Kit(registry, setup.algorithms, lexicons)
    plugins = plugins or registry.plugins[1:] or registry.plugins
    findings = [finding for plugin in plugins for finding in kit.check(plugin)]
    if as_json:
        show_json(findings)
    else:
        show(draw_findings(findings, width()))
    if any(finding.problem for finding in findings):
        click.get_current_context().exit(1)
