"""Events: making one, following it, and what its players and its organiser can do."""
