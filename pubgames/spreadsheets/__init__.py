"""Reading people's own spreadsheets, with no Django and no database."""
