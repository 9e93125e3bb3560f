"""Finding out what a policy does before it meets an agent: check, test, explain, diff and prove."""
