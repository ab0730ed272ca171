"""The user's settings, in a TOML file that they may edit. One with a mistake is left alone."""

import os.path
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from wsd_tui.core.errors import FormatError, WsdError, unknown
from wsd_tui.storage.atomic import replacing
from wsd_tui.storage.folders import settings_folder

FORMAT = 1


class Settings(Struct, frozen=True, rename="kebab"):
    format: Literal[1] = 1
    theme: str = "dark"
    columns: tuple[str, ...] = ()
    algorithms: tuple[str, ...] = ()
    context: bool = False
    time_limit: Annotated[float, Meta(gt=0, le=86_400)] | None = None
    options: dict[str, dict[str, Any]] = {}


def settings_file() -> Path:
    return settings_folder() / "settings.toml"


def load_settings() -> Settings:
    try:
        given = tomllib.loads(_read())
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        number = re.search(r"line (\d+)", place)
        line = int(number[1]) if number else len(_read().splitlines())
        raise FormatError(settings_file(), line, cause) from None
    if isinstance(given.get("format"), int) and given["format"] > FORMAT:
        raise mistake("it was written by a newer wsd-tui", "format")
    names = Settings.__struct_encode_fields__
    for name, value in given.items():
        if name not in names:
            raise mistake(unknown("setting", name, names), name)
        try:
            msgspec.convert({name: value}, Settings)
        except msgspec.ValidationError as error:
            raise mistake(f"{name}: {str(error).partition(' - at ')[0]}", name) from None
    return msgspec.convert(given, Settings)


def mistake(cause: object, *names: str) -> WsdError:
    """An error at the line of a setting, which `names` lead to from the top of the file."""
    text, place = _read(), 0
    for name in names:
        pattern = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(name)}(?![\w-])", re.MULTILINE)
        if found := pattern.search(text, text.rfind("\n", 0, place) + 1):
            place = found.end()
    return FormatError(settings_file(), text.count("\n", 0, place) + 1, str(cause))


def save_settings(**changes: Any) -> None:
    """Change these settings, and keep the rest of the file, comments and all."""
    import tomlkit

    load_settings()
    document = tomlkit.parse(_read())
    document.setdefault("format", FORMAT)
    for name, value in changes.items():
        document[name.replace("_", "-")] = value
    path = settings_file().resolve()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path, private=True) as file:
        file.write(tomlkit.dumps(document).encode())


def _read() -> str:
    if not os.path.exists(settings_file()):  # noqa: PTH110  # pathlib's raises in a closed folder.
        return ""
    from wsd_tui.corpora.files import read_lines

    return "".join(text for _, text in read_lines(settings_file()))
