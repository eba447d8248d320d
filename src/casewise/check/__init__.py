"""`casewise check`: drives the analysis without a type checker."""
