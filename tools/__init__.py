"""What the project's developers run. None of it is installed."""
