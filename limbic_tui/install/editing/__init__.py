"""Changes limbic's part of an agent's settings file, and leaves the rest as it is."""
