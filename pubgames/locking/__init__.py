"""What every write to a club goes through: its lock, and a receipt."""
