"""Follows assignments, guards and changes through a function's control flow."""
