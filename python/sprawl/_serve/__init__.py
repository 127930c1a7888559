"""`sprawl serve`: a game for players elsewhere."""
