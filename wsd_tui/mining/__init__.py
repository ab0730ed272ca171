"""Senses put to work on many documents: tagging, features, concordances and clusters."""
