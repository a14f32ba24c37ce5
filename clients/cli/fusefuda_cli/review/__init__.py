"""The review of a finished match, as text."""
