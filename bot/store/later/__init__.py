"""What the bot needs in order to act later, with no command to answer."""
