"""What every list shares: the `View` that it implements, the data that it reads, and its empty states."""
