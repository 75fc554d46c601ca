"""What scripts are promised: the class `Limbic`, and the JSON of every command."""
