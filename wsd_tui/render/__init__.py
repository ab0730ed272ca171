"""Draws results as styled lines, which each front end then shows in its own way."""
