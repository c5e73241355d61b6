"""The party sheet."""
