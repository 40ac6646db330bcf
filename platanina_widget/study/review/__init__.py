"""Reviews of a game, and ratings of its moves."""
