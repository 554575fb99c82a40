"""What a process keeps in memory of a project."""
