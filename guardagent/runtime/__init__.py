"""The guard, its decisions, the ledger and replay."""
