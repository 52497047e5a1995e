"""The battle map: its picture, its card and the pad for moving."""
