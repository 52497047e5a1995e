"""Classes and levels: what they give a sheet, and what they leave to choose."""
