"""The 5e rules as commands."""
