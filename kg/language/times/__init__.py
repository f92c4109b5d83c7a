"""Reads times. Words become tokens, tokens become pieces, and pieces become a period or a time to come."""
