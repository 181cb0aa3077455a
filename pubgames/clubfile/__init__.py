"""The club file: writing one, and making a club from one."""
