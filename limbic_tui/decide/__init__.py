"""What the person decides about rules and memories. Every decision is journalled and can be undone."""
