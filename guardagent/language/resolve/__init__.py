"""Finds what each word of a Norm names in each tool, and on what evidence. A word with none is a gap."""
