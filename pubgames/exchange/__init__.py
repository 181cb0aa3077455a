"""The club file: a whole club as JSON, out and in. docs/club-file.md describes it."""
