"""The SAGA rules as commands."""
