"""The engine, in a process of its own that the chat can kill and start again."""
