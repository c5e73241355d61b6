"""Journeys under the 5e rules."""
