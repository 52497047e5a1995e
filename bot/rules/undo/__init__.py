"""Changes to a sheet as the ledger has them, and replaying them."""
