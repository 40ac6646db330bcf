"""How good a position looks. It orders searches and hints, and never decides a verdict."""
