"""Each reader turns one kind of source into the model."""
