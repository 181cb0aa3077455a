"""Reading and writing amounts, and the fewest payments that clear a tab."""
