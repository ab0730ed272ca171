"""The chat on screen, in Textual. What a message or a command does is in `wsd_tui.chat`."""
