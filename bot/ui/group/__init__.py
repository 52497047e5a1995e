"""Campaigns, house rules, the party, awards and game sessions."""
