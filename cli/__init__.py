"""Arguments, prompts and display. No puzzle logic."""
