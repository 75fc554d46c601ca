"""The one error that front ends catch."""


class LimbicError(Exception):
    """An expected failure: `message` names the cause and `hint` the remedy."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".strip()


class Changed(LimbicError):
    """A file is no longer what the person was shown."""
