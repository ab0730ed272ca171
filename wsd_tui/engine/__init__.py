"""Runs algorithms on a Document, compares them and gives the verdict."""
