"""The only writer of entries, and of the rows that follow from them."""
