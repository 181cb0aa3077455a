class Refusal(Exception):
    """Something cannot be recorded. The message says why, in a scorer's words."""

    # The entry that was refused, when several were being played.
    number: int | None = None
