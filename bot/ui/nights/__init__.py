"""The card of a game night, its reminders, and its event in Discord."""
