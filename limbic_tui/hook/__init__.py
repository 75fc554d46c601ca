"""What runs inside the agent. It uses the standard library alone and imports little."""
