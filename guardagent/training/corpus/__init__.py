"""The seeded generator of examples. Their labels come from the guard and the solver."""
