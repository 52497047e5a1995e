"""Play by post: reminders, absences, catching up, and speaking as a character."""
