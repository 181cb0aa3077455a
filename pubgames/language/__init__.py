"""The languages that there are, and figures and dates as each reader writes them."""
