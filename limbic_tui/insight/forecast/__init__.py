"""What earlier sessions say of the next: the base rates of failure, the sessions like a task, and the next request."""
