"""Replaces secrets in text. Everything that is stored or sent to a model passes through here first."""


def redact(text: str) -> str:
    # Their patterns are slow to compile, and most runs of limbic redact nothing.
    from limbic_tui.core.secrets import redact as without_formats
    from limbic_tui.model.key_formats import redact_formats

    return without_formats.redact(redact_formats(text))
