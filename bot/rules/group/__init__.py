"""What is worked out for a whole table."""
