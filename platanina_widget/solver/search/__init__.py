"""Looking for a win with every card in view: a portfolio of restarting best-first searches."""
