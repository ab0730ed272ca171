"""Fetching the public corpora, and a reader for each corpus format."""
