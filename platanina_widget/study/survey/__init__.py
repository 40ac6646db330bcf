"""How often games are won: one solver on many deals, its workers, its file and its report."""
