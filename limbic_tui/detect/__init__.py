"""Labels, chains and surprise."""
