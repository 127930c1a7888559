"""The client's side of a game that runs elsewhere, and replays."""
