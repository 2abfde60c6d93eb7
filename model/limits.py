"""The sizes past which input is refused."""

FILE_BYTES = 50_000_000
PROOF_BYTES = 1_000_000_000
CERTIFIED_SOLUTIONS = 100_000
GRID_SIDE = 100
PUZZLE_CHARACTERS = 100_000
NUMBER_DIGITS = 1_000
NESTING = 100
BASE = 36
ROOT_DEGREE = 100
ALPHABET = 250

# Of a value that must be worked out in full, in decimal. Python refuses to print much longer integers.
VALUE_DIGITS = 4_000
VALUE_BITS = VALUE_DIGITS * 3322 // 1000

# Of one picture: the 108-megapixel photos that some phones take are within it. Of one PDF or TIFF: a thick puzzle book.
PICTURE_BYTES = 200_000_000
PIXELS = 110_000_000
PAGES = 500

# Of a spreadsheet, from its first cell to the last that is filled.
SHEET_CELLS = 1_000_000
