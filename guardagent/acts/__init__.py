"""What each tool does, told from its schema and the shipped conventions. No rule is read here."""
