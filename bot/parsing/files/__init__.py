"""Reads the files that people import."""
