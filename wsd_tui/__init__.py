"""See what a word means in a sentence, and why."""
