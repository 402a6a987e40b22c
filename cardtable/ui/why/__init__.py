"""Showing a decision: its reason, its options, its beliefs and its tree."""
