"""The conversation, apart from any screen: its state, commands, worker and saved data."""
