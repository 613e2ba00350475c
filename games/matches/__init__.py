"""A match once it exists: the write path, its clock, settlement, access and announcements."""
