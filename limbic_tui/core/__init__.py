"""What the hook shares with the rest of limbic. It uses the standard library alone and imports little."""
