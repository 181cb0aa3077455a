"""Reading cards of 421 from a spreadsheet."""
