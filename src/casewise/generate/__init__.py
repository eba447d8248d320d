"""`casewise generate`: readers fill one model, and a pair of writers turns it into Python."""
