"""See what a word means in a sentence, and why."""

__version__ = "0.1.0"
