"""Every stated limit, each well above real use. docs/reliability.md lists them."""

AMOUNT = 100_000_000  # minor units
NAME = 40
CLUB_NAME = 60
NOTE = 120
PLAYERS = 500  # in a club
PAST_WINS = 9_999
TRADITIONS = 20
ENTRIES = 5_000  # standing in one game
LOG = 30_000  # everything recorded in one game: undos, corrections and on-screen throws too
SYMBOL_POINTS = 1_500
FILE_BYTES = 20_000_000
FILE_DEPTH = 16
CLUBS_AN_HOUR = 60
