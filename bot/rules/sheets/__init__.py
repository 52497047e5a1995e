"""What a sheet holds, and how one is made, changed and kept."""
