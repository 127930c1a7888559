"""`sprawl package`: a folder that plays one game on a machine with nothing installed."""
