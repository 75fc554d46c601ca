"""A second model's look at a project's files, through Gemini CLI."""
