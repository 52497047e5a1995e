"""Where each module or name of a release is now. `_aliases` keeps them working; nothing else uses them.

A module is `package.module`, and a name in one is `package.module:name`."""

NEW_NAMES = {
    "bot.store.privacy": "bot.store.erasing.privacy",
}
