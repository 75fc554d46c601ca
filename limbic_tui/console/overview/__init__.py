"""The sections of the Overview. Each module has a function `sections(data) -> list[Section]`."""
