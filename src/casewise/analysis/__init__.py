"""Case values, and what is still possible of each at a place in the code.

Works on mypy's syntax tree without its semantic analysis, so that both drivers can use it.
"""
