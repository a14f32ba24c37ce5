"""The rules of a tournament. They are pure: no store, clock or dice."""
