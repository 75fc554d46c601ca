"""The demo: a home made from an invented history."""
