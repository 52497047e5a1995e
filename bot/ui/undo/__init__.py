"""The history of a sheet, and the Undo and Redo buttons."""
