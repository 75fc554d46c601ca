"""Gives a path one spelling, also on a file system that ignores case and the form of accents, as a Mac's does."""

import os


def real_path(path: str) -> str:
    """As `os.path.realpath`, which mends the spelling on Windows alone."""
    real = os.path.realpath(path)
    if os.name == "nt":
        return real
    spelled = os.sep
    for name in filter(None, real.split(os.sep)):
        spelled = os.path.join(spelled, listed_name(spelled, name))
    return spelled


def listed_name(folder: str, name: str) -> str:
    """The name that the folder lists for the file that `name` opens there, or else `name`."""
    if not os.path.lexists(os.path.join(folder, name.swapcase())):  # it is missing, or case counts here
        return name
    try:
        listed = os.listdir(folder)
    except OSError:
        return name
    if name in listed or not os.path.lexists(os.path.join(folder, name)):
        return name
    from unicodedata import normalize  # seldom needed, and slow for the hook to import

    wanted = normalize("NFC", name).casefold()
    return next((other for other in listed if normalize("NFC", other).casefold() == wanted), name)
