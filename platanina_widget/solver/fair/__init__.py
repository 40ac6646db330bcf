"""The compiled look-ahead behind fair hints. It moves cards with the solver's move generator."""
