"""Holding a recorded search against the solver's proofs."""
