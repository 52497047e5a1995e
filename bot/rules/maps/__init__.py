"""The battle map: its cells and its ground, where fighters stand, and what an area takes."""
