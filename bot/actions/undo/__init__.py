"""The history of changes, and taking one back."""
