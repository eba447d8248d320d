"""What one walk over the code tells: parents, variables and control flow. Knows no schema."""
