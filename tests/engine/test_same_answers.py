"""Threads, processes, hash seeds and the order of texts change no answer of any algorithm."""

import os
import pickle
import subprocess
import sys

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import wsd_tui

TEXTS = ["She tuned the organ.", "The tank leaked oil.", "He drew the bolt back."]
# Each way starts in a process that has loaded nothing.
SCRIPT = """
import multiprocessing, pickle, sys
from concurrent.futures import ThreadPoolExecutor
import wsd_tui

way, *texts = sys.argv[1:]
if way == "threads":
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda text: wsd_tui.compare(text), texts * 2))[len(texts):]
else:
    if way == "fork":
        wsd_tui.compare("A moth circled the lamp. " * 2, targets="lamp")
    with multiprocessing.get_context(way).Pool(1) as pool:
        replies = pool.map_async(wsd_tui.compare, texts[::-1]).get(200)[::-1]
sys.stdout.buffer.write(pickle.dumps(replies))
"""


@pytest.fixture(scope="module")
def expected():
    return [wsd_tui.compare(text) for text in TEXTS]


@pytest.mark.parametrize(("way", "seed"), [("threads", "1"), ("spawn", "2"), ("fork", "3")])
def test_a_cold_start_gives_the_same_replies(expected, way, seed):
    if way == "fork" and sys.platform != "linux":
        pytest.skip("Only Linux can fork safely.")
    command = [sys.executable, "-c", SCRIPT, way, *TEXTS]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONHASHSEED": seed}, stdout=subprocess.PIPE, check=True
    )
    assert pickle.loads(done.stdout) == expected


def test_a_stream_gives_the_verdicts_of_single_calls(expected):
    streamed = wsd_tui.disambiguate_many(TEXTS)
    for reply, alone in zip(streamed, expected, strict=True):
        assert [word.verdict for word in reply.words] == [word.verdict for word in alone.words]


def test_the_callers_blas_threads_are_left_as_they_were():
    with threadpool_limits(2, "blas"):
        before = threadpool_info()
        wsd_tui.disambiguate(TEXTS[0], algorithms="first-sense")
        assert threadpool_info() == before
