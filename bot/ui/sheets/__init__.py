"""Making and keeping a sheet."""
