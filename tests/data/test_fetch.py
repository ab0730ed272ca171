import errno
import os
import shutil
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from wsd_tui.core.errors import WsdError
from wsd_tui.core.progress import listening
from wsd_tui.corpora import fetch, from_conda, from_nltk, shelf
from wsd_tui.corpora.catalogue import CORPORA, ESSENTIAL
from wsd_tui.corpora.fetch import corpus


def present():
    return {name for name in CORPORA if shelf.installed(name)}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_real_corpora_match_the_catalogue(real_corpora):
    assert [CORPORA[name].fault(real_corpora[name]) for name in ESSENTIAL] == [None] * 3


def test_the_search_path_comes_first_with_folders_or_zips(cache, nearby, small_data, conda):
    shutil.copytree(small_data / "corpora" / "brown", nearby / "corpora" / "brown")
    for name in ("wordnet", "semcor"):
        shutil.make_archive(str(nearby / "corpora" / name), "zip", small_data / "corpora", name)
    assert (corpus("wordnet") / "lexnames").read_text() == "WordNet 3.0 lexnames"
    assert present() == set(ESSENTIAL)
    assert not conda.exists()


@pytest.mark.skipif(os.name != "posix", reason="POSIX modes")
def test_copies_can_be_read_by_all_and_written_by_their_owner(cache, small_data):
    fetch.fetch(["senseval"], str(small_data))
    status = (corpus("senseval") / "line.pos").stat()
    assert (status.st_mode & 0o777, status.st_nlink) == (0o644, 1)


def test_the_downloader_says_what_it_fetches_and_how_large_that_is(cache, server, conda):
    said = []
    with listening(lambda message, *_: said.append(message)):
        assert (corpus("semcor") / "brown1" / "tagfiles" / "br-a1.xml").is_file()
    assert present() == set(ESSENTIAL)
    assert "Downloading SemCor from NLTK (0.1 MB)" in said
    assert said[-1] == ""
    assert not conda.exists() and not shelf.fetching_folder().exists()


def test_a_damaged_download_is_not_kept(cache, server):
    archive = server / "senseval.zip"
    archive.write_bytes(archive.read_bytes()[:-9])
    with pytest.raises(WsdError, match="NLTK's server: "):
        corpus("senseval")
    assert present() == set()


@pytest.mark.parametrize("fault", ["partial", "other version", "broken zip"])
def test_an_unsound_copy_nearby_is_passed_over(cache, nearby, small_data, server, fault):
    copy = shutil.copytree(small_data / "corpora" / "wordnet", nearby / "corpora" / "wordnet")
    if fault == "partial":
        (copy / "data.verb").unlink()
    elif fault == "other version":
        (copy / "data.adv").write_text("WordNet 3.1")
    else:
        shutil.rmtree(copy)
        copy.with_suffix(".zip").write_bytes(b"PK half a file")
    assert (corpus("wordnet") / "data.adv").read_text().startswith("WordNet 3.0")
    assert shelf.damage("wordnet") is None


def test_a_silent_server_is_given_up_on_and_conda_brings_everything(cache, conda, monkeypatch):
    never = threading.Event()
    monkeypatch.setattr("nltk.downloader.Downloader.info", lambda *_: never.wait())
    monkeypatch.setattr(from_nltk, "INDEX_SECONDS", 0.05)
    corpus("brown")
    never.set()
    assert present() == {*ESSENTIAL, "senseval"}
    assert "--no-deps" in conda.read_text()
    assert not shelf.fetching_folder().exists()


def test_a_login_page_in_place_of_the_index_is_a_failure_like_any_other(cache, server):
    (server / "index.xml").write_text("<html><p>Please sign in")
    with pytest.raises(WsdError, match="NLTK's server: "):
        corpus("wordnet")


def test_a_total_failure_says_what_to_do_and_is_not_retried_at_once(cache, conda, monkeypatch):
    monkeypatch.setenv("STAND_IN_FAILURE", "could not reach the channel")
    for name in (*ESSENTIAL, "wordnet"):
        with pytest.raises(WsdError) as caught:
            corpus(name)
    for part in ("could not reach the channel", "HTTPS_PROXY", "wsd setup --from DIR", "SemCor"):
        assert part in str(caught.value)
    assert len(conda.read_text().splitlines()) == 1
    assert present() == set() and not shelf.fetching_folder().exists()
    monkeypatch.delenv("STAND_IN_FAILURE")
    monkeypatch.setattr(fetch, "RETRY_SECONDS", 0)
    assert corpus("wordnet").is_dir()


def test_no_network_and_no_conda(cache):
    with pytest.raises(WsdError, match="no micromamba, mamba or conda on PATH"):
        corpus("senseval")


def test_conda_is_not_started_without_room(cache, conda, monkeypatch):
    monkeypatch.setattr(from_conda, "ROOM_BYTES", 10**18)
    with pytest.raises(WsdError, match="GB is free"):
        fetch.fetch(ESSENTIAL, "conda")
    assert not conda.exists()


def test_two_first_runs_download_once(cache, conda, monkeypatch):
    monkeypatch.setenv("STAND_IN_SECONDS", "0.3")
    with ThreadPoolExecutor(2) as pool:
        folders = list(pool.map(corpus, ["wordnet", "semcor"]))
    assert [shelf.damage(folder.name) for folder in folders] == [None, None]
    assert len(conda.read_text().splitlines()) == 1


def test_a_kill_stops_conda_and_deletes_what_it_unpacked(cache, conda, monkeypatch):
    script = (
        "from wsd_tui.corpora import fetch, from_conda; from_conda.ROOM_BYTES = 1; "
        "fetch.fetch(['wordnet'], 'conda')"
    )
    environment = os.environ | {"STAND_IN_SECONDS": "100"}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as process:
        wait_until(lambda: any(cache.glob("fetching/*/conda/packages/*/lib")))
        assert not shelf.abandoned()
        process.kill()
    wait_until(lambda: not any(cache.glob("fetching/*/conda")))
    with pytest.raises(ProcessLookupError):
        os.kill(int(conda.read_text().split()[0]), 0)
    assert present() == set() and shelf.abandoned()
    assert corpus("wordnet").is_dir() and not shelf.fetching_folder().exists()


def test_an_interrupted_copy_leaves_no_corpus(cache, small_data, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(shutil, "copyfile", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fetch.fetch(["senseval"], str(small_data))
    assert present() == set() and not shelf.fetching_folder().exists()


def test_what_a_power_cut_left_goes_when_a_corpus_is_next_used(cache, small_data):
    fetch.fetch(["senseval"], str(small_data))
    (shelf.fetching_folder() / "old").mkdir(parents=True)
    corpus("senseval")
    assert not shelf.fetching_folder().exists()


def test_a_cache_that_cannot_be_written_reads_nearby_copies_in_place(cache, nearby, small_data):
    cache.write_text("a file, so that even root can't write below it")
    with pytest.raises(WsdError, match="Set WSD_CACHE"):
        corpus("senseval")
    shutil.make_archive(str(nearby / "senseval"), "zip", small_data / "corpora", "senseval")
    assert isinstance(corpus("senseval"), zipfile.Path)
    assert (corpus("senseval") / "line.pos").read_text().endswith("line.pos")


def test_a_full_disk_is_named_and_no_other_source_is_tried(cache, nearby, small_data, conda):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.copytree(small_data / "corpora" / "senseval", nearby / "senseval")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(WsdError, match="free some space"):
        patch.setattr(shutil, "copyfile", full)
        fetch.fetch(["senseval"])
    assert not conda.exists() and not shelf.fetching_folder().exists()


@pytest.mark.parametrize("spoil", [lambda text: "", str.upper], ids=["truncated", "overwritten"])
def test_a_damaged_corpus_is_not_read_until_it_is_repaired(cache, small_data, spoil):
    fetch.fetch(["senseval"], str(small_data))
    file = corpus("senseval") / "line.pos"
    file.write_text(spoil(file.read_text()))
    with pytest.raises(WsdError, match=r"its files have changed\. Run `wsd setup`"):
        corpus("senseval")
    fetch.fetch(["senseval"], str(small_data), repair=True)
    assert shelf.damage("senseval") is None


def test_mistyped_names(cache):
    with pytest.raises(WsdError, match="Did you mean 'semcor'"):
        corpus("semcore")
    with pytest.raises(WsdError, match="no folder 'codna'"):
        fetch.fetch(ESSENTIAL, "codna")
