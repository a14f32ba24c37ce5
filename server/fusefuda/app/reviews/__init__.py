"""Serving the review of a finished match, and practice from one of its steps."""
