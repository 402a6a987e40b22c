"""Cardtable."""
