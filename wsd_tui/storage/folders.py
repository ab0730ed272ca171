"""The cache, which can always be rebuilt, is kept apart from the user's own data."""

import os
from pathlib import Path

import platformdirs

_APP = "wsd-tui"


def cache_folder() -> Path:
    return _moved("WSD_CACHE") or platformdirs.user_cache_path(_APP, appauthor=False)


def data_folder() -> Path:
    return _moved("WSD_HOME") or platformdirs.user_data_path(_APP, appauthor=False)


def settings_folder() -> Path:
    return _moved("WSD_HOME") or platformdirs.user_config_path(_APP, appauthor=False)


def _moved(variable: str) -> Path | None:
    folder = os.environ.get(variable)
    return Path(folder).expanduser().absolute() if folder else None
