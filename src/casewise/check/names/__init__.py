"""Works out what names stand for, from imports, annotations and use."""
