"""What the hook does once a prompt may deserve an offer, or answers one."""
