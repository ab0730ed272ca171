"""Times NLTK and pywsd. It also runs in pywsd's environment, so it imports none of ours.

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


def pywsd_sentence():
    from pywsd import disambiguate
    from pywsd.similarity import max_similarity

    return lambda words, *_: disambiguate(" ".join(words), max_similarity, similarity_option="path")


def main():
    tasks = {task.__name__: task for task in (nltk_lesk, pywsd_lesk, pywsd_path, pywsd_sentence)}
    ask, seconds = tasks[sys.argv[1].replace("-", "_")](), []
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
