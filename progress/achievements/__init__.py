"""Feats that a player earns once, and keeps."""
