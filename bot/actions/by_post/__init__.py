"""Play by post: late turns, absences, catching up, and speaking as a character."""
