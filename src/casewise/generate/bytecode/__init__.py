"""Parses class files, and evaluates as much of their code as is certain without a JVM."""
