"""From a command line or a menu to a seat in a room."""
