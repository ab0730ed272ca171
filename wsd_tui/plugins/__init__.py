"""The hooks, and the registry of all that was registered through them."""
