"""The games, as pure functions of their entries. `games.play` is the way in."""
