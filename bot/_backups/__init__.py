"""Backups that happen by themselves, and bringing one back."""
