"""Sense inventories, each compiled into the same memory-mapped store."""
