"""Strict loopback servers that speak the wire protocols of the platforms and models."""
