"""Every stated limit, each well above real use. docs/reliability.md lists them."""

from pubgames.language.words import phrase

AMOUNT = 100_000_000  # minor units
NAME = 40
CLUB_NAME = 60
NOTE = 120
PLAYERS = 500  # in a club
PAST_WINS = 9_999
PHONES = 10  # that are one player
PAY_CHANGES = 50  # the latest are kept, of each player
TRADITIONS = 20
SEASONS = 300  # that one club has named
TVS = 10  # that follow one club
TVS_WAITING = 1_000  # on one server. Past it, the oldest codes go
WRONG_CODES = 10  # by one club, in the time that a code lasts
ENTRIES = 5_000  # standing in one game
LOG = 30_000  # everything recorded in one game: undos, corrections and on-screen throws too
OPEN_GAMES_READ = 20  # the latest unfinished games, where a write must replay each
SYMBOL_POINTS = 1_500
TEXT = 2_000  # letters in any one piece of text, past which it is not even tidied
FORM_BYTES = 300_000  # room for 500 names in any script
UNAPPROVED_AN_HOUR = 60  # names picked at an invite link, or saves by a phone that is not approved
SELF_ADDED = 50  # names typed at an invite link that have not played yet
GAMES = 100_000  # in a club, or its file
PAYMENTS = 200_000  # likewise. A file may hold as many IOUs again
BILLS = 200_000
SHEETS = 1_000  # imported into one club
SHEET_BYTES = 5_000_000
SHEET_UNPACKED = 50_000_000  # bytes, of an XLSX
SHEET_PAGES = 50  # of an XLSX, the first are offered
SHEET_ROWS = 20_000
SHEET_COLUMNS = 2_000
SHEET_CELLS = 500_000
SHEET_FORM_BYTES = 8_000_000  # the preview sends the file back as text
FILE_BYTES = 600_000_000  # a club file is read a part at a time, so this is not held in memory
FILE_TOO_BIG = phrase("The file is too big: the most is {most} MB.", most=FILE_BYTES // 1000000)
FILE_DEPTH = 16
FILE_PART_VALUES = 2_000_000  # in one game, or any other part of the file
FILE_PART_LETTERS = 20_000_000
FILE_SESSIONS = 50_000
FILE_LINES = 4_000_000  # of all the games' logs together
FILE_PAID = 10_000 * AMOUNT  # one payment can settle a balance that has outgrown AMOUNT
FILE_SAID_PAID = PLAYERS * PLAYERS
FILE_YEARS = range(1900, 2200)
CLUBS_AN_HOUR = 60  # by anyone but the host
