"""History and statistics, read from stored rows. Nothing here replays a game."""
