"""Finding a date for the next game night, and keeping it."""
