"""What the review of a finished match asks of this game."""
