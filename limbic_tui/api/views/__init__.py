"""The promised JSON, a module for each feature: what `--json` prints, and what `Limbic` and the MCP tools return.

A view names each field, so that renaming an internal one cannot change the output. It gives plain JSON data, with
lists for tuples and strings for paths. Types are imported only for checking, which keeps the start quick.
"""

from typing import Any

Json = dict[str, Any]
