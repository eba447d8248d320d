"""Turns the model into the text of modules and stubs."""
