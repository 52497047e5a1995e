"""The way from an interaction to an action, and from its result to Discord. It knows no topic."""
