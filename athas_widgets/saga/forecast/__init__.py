"""Journeys under the SAGA rules."""
