"""Bringing what a spreadsheet holds into a club."""
