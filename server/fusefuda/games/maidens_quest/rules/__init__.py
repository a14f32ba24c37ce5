"""The rules, with a file for each topic of the manual."""
