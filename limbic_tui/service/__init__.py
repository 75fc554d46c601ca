"""The verbs. Front ends parse, call one of these, and show the result."""
