"""Finds the data folders that ship with limbic."""

from pathlib import Path


def shipped(folder: str) -> Path:
    """`rules` or `ledger`: inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "shipped" / folder
    return installed if installed.is_dir() else package.parent / folder
