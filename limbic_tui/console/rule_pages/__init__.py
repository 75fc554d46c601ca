"""The pages about one rule or instruction: its card, its verdict, and what history says of a file's line."""
