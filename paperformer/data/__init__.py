"""Data sets: papers with their years, counts and citation contexts."""
