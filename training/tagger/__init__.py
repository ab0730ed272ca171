"""Makes the data that `wsd_tui.text` ships. See docs/text.md."""
