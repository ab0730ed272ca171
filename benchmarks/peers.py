"""Times NLTK and pywsd for speed.py. It runs in the peers' environment, so it imports none of ours.

    python peers.py TASK < questions.json

A question is [the sentence's words, a lemma, a part of speech]. It prints each one's seconds.
"""

import json
import sys
import time


def nltk_lesk():
    from nltk.wsd import lesk

    return lesk


def pywsd_lesk():
    from pywsd.lesk import simple_lesk

    return lambda words, lemma, pos: simple_lesk(" ".join(words), lemma, pos)


def pywsd_path():
    from pywsd.similarity import max_similarity

    return lambda words, lemma, pos: max_similarity(" ".join(words), lemma, "path", pos=pos)


def main():
    answer = {"nltk-lesk": nltk_lesk, "pywsd-lesk": pywsd_lesk, "pywsd-path": pywsd_path}
    ask, seconds = answer[sys.argv[1]](), []
    ask(["the", "bank", "of", "the", "river"], "bank", "n")  # Loading is not part of a rate.
    for question in json.load(sys.stdin):
        began = time.perf_counter()
        try:
            ask(*question)
        except (IndexError, ValueError):  # pywsd raises where it finds no sense.
            continue
        seconds.append(time.perf_counter() - began)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()
