"""The handlers that run inside the agent. They use the standard library alone and import little."""
