"""Finding and removing what is held about a person or a server."""
