"""Raw text to a Document: sentences, tokens, tags, lemmas and multiwords."""
