"""How each game appears. Each folder's `appearance.py` is imported as the app starts."""
