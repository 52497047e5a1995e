"""What Discord does with the files of a message, for the stand-in."""

import itertools
from copy import deepcopy

from tests.discord_limits import OWN_FILE, media_in

_ids = itertools.count(5000)


def files_after(body, held):
    """A message's files, as ids by name. A request that lists none leaves them; one that does lists all, each
    new one by its place in the upload."""
    if "attachments" not in body:
        return held
    names = {file_id: name for name, file_id in held.items()}
    files = {}
    for place, listed in enumerate(body["attachments"]):
        if (file_id := int(listed["id"])) in names:
            files[names[file_id]] = file_id
        elif file_id <= place:
            files[listed["filename"]] = next(_ids)
    return files


def sent_back(components, files):
    """Discord gives each file back by an address that expires, and leaves it out of `attachments`."""
    components = deepcopy(components)
    for media in media_in(components):
        if file_id := files.get(name := media["url"].removeprefix(OWN_FILE)):
            address = f"https://cdn.discordapp.com/attachments/1/{file_id}/{name}"
            media |= {"url": address, "attachment_id": str(file_id)}
        if media["url"].startswith("https://cdn.discordapp.com/"):
            media["url"] += "?ex=6&is=5&hm=f&"
    return components
