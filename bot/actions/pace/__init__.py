"""What changes at a slow table, for the topics that have to know."""
