"""PDF scorecards and session sheets: plain data in, bytes out."""
