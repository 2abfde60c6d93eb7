"""What a reading says, as clues."""
