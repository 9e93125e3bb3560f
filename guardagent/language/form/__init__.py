"""Turns the readings of a sentence into Norms. Voice, "only", "before", caps and lists end here."""
