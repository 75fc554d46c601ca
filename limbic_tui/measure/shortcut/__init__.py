"""The workings of shortcuts: their names, their arguments and their files."""
