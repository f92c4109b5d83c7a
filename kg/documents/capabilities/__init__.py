"""Graphs of what model providers can do, built from their cookbooks and a file of models and prices."""
