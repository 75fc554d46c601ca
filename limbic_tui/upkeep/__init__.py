"""Looks after a home: opening and upgrading it, `status`, `doctor`, `forget` and moved projects."""
