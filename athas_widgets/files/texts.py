"""A user's file as text."""

from bs4.dammit import UnicodeDammit


def as_text(data: bytes) -> str:
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
