"""How much text is taken at once."""

from wsd_tui.core.errors import WsdError

MESSAGE_LIMIT = 20_000
RECORD_LIMIT = 5_000_000


def check_message(text: str) -> str:
    """Every algorithm runs on a message, so it must be short enough for that to be quick."""
    if len(text) > MESSAGE_LIMIT:
        raise WsdError(
            f"A message can hold at most {MESSAGE_LIMIT:,} characters. "
            "For a longer text, use `wsd tag FILE`."
        )
    return text


def check_record(text: str) -> str:
    if len(text) > RECORD_LIMIT:
        raise WsdError(f"A document can hold at most {RECORD_LIMIT:,} characters. Split it.")
    return text
