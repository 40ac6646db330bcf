"""Several tables on one deck."""
