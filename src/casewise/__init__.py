"""Catches mistakes with enums and protobuf oneofs before the code runs."""

__version__ = "0.1.0"
