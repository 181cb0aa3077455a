"""Running a server: its settings, its data folder, its database and its backups."""
