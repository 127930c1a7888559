"""`sprawl benchmark`: how this machine runs the engine."""
