import pytest

from wsd_tui.lexicons.choose import open_lexicon


@pytest.fixture
def opened(engine, tmp_path, monkeypatch):
    """Opens a `--lexicon` value, from a folder of the test's own."""
    monkeypatch.chdir(tmp_path)
    return lambda spec: open_lexicon(spec, engine.registry.lexicons)


@pytest.fixture
def glossary(opened, tmp_path):
    def write_and_open(content, name="terms.csv", above=""):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return opened(above + name)

    return write_and_open
