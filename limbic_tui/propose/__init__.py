"""From labelled prompts to proposals: miners give candidates, and one reconciler turns them into rules."""
