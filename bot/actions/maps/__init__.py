"""The battle map: laying one out, drawing on it, and moving on it."""
