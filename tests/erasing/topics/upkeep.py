"""The ledger's and the bot's own bookkeeping."""

IMPERSONAL = {
    "the bot's own words": """
        entries.what entries.gm_only entries.kind latest_acts.command offers.kind registrations.place
        registrations.digest
    """,
    "numbers of entries": """
        entries.number entries.undoes entries.undone_by entries.amends latest_acts.after_entry
    """,
    "a flag": "entries.building",
    "the id of a command": "claims.interaction_id",
    "fingerprints, and the database's own random name": "fingerprints.whom fingerprints.nickname identity.id",
    "tables of times and servers": "erased_counts erasures memberships",
}
