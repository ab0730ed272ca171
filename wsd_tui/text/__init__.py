"""Raw text to Document: sentences, tokens, tags, lemmas and multiwords."""
