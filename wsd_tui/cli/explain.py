import click

from wsd_tui.cli.console import show, show_json, warn, width
from wsd_tui.cli.options import engine_options, json_option, open_engine
from wsd_tui.core.limits import MESSAGE_LIMIT, check_message
from wsd_tui.core.progress import report
from wsd_tui.engine.setup import Setup


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--word", metavar="WORD", help="Answer only this word; WORD#2 is its second use.")
@click.option("--full", is_flag=True, help="Show all the evidence and every candidate's score.")
@click.option("--encoding", metavar="NAME", help="Standard input's encoding, if it is misread.")
@json_option
@engine_options
def command(
    text: tuple[str, ...],
    word: str | None,
    full: bool,
    encoding: str | None,
    as_json: bool,
    setup: Setup,
) -> None:
    """Show what each word of TEXT means, and why.

    Mark a word as *bank*, or with its part of speech as *duck/v*. - reads standard input.
    """
    from wsd_tui.render.lines import line
    from wsd_tui.render.reply import draw_reply
    from wsd_tui.render.verdicts import draw_verdicts, opening_word
    from wsd_tui.render.why import draw_why

    message = _standard_input(encoding) if text == ("-",) else check_message(" ".join(text))
    engine = open_engine(setup)
    document = engine.read(message, marks=True, word=word)
    reply = engine.compare(document) if as_json else engine.spotlight(document, opening_word)
    report("")
    if as_json:
        show_json(reply)
    elif full and reply.words:
        selected = opening_word(reply)
        lines = draw_verdicts(reply, width(), selected)
        chosen = list(reply.words_and_parts())[selected]
        methods = {choice.label: choice.algorithm.description for choice in engine.choices}
        for result in chosen.results:
            lines += [
                line(),
                *draw_why(reply.text, chosen, result, width(), methods[result.algorithm]),
            ]
        show(lines)
    else:
        named = [choice.label for choice in engine.choices if setup.algorithms]
        show(draw_reply(reply, width(), columns=named))
    for failure in reply.errors:
        warn(f"Warning: {failure.algorithm} failed: {failure.message}")


def _standard_input(encoding: str | None) -> str:
    from wsd_tui.corpora.files import open_text

    with open_text("-", encoding) as stream:
        return check_message(stream.read(MESSAGE_LIMIT + 2).removesuffix("\n")).rstrip("\n")
