"""From English text to a Policy."""
