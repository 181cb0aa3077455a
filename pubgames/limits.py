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
FILE_BYTES = 600_000_000  # a club file is read a part at a time, so this is not held in memory
FILE_DEPTH = 16
FILE_PART_VALUES = 2_000_000  # in one game, or any other part of the file
FILE_PART_LETTERS = 20_000_000
FILE_SESSIONS = 50_000
FILE_GAMES = 100_000
FILE_LINES = 4_000_000  # of all the games' logs together
FILE_PAYMENTS = 200_000  # and as many IOUs
FILE_PAID = 10_000 * AMOUNT  # one payment can settle a balance that has outgrown AMOUNT
FILE_YEARS = range(1900, 2200)
CLUBS_AN_HOUR = 60
