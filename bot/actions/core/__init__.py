"""What every action uses: the table, finding characters and targets, and saving a change."""
