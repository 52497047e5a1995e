"""What a game by post keeps: deadlines, absences and the writers of posts."""
