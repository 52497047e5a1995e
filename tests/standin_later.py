"""The stand-in's webhooks and events. Each method gives a body and a status."""

import itertools
import re

MANAGE_WEBHOOKS, CREATE_EVENTS = 1 << 29, 1 << 44
_MISSING_PERMISSIONS = {"message": "Missing Permissions", "code": 50013}, 403


class Webhooks:
    def __init__(self, maker):
        self.maker, self.by_id, self._ids = maker, {}, itertools.count(5_000)
        self.posts = []  # the channel or thread of each, and its body
        self.unknown_uses = 0  # for which Discord restricts a host

    def of_channel(self, method, channel_id, permissions, *, is_thread):
        if not permissions & MANAGE_WEBHOOKS:
            return _MISSING_PERMISSIONS
        if is_thread:
            return {"message": "Cannot execute action on this channel type", "code": 50024}, 400
        here = [each for each in self.by_id.values() if each["channel_id"] == channel_id]
        if method == "GET":
            return here, 200
        if len(here) >= 15:
            return {"message": "Maximum number of webhooks reached", "code": 30007}, 400
        key = str(next(self._ids))
        self.by_id[key] = {"id": key, "channel_id": channel_id, "token": f"hook-{key}", "user": self.maker}
        return self.by_id[key], 200

    def execute(self, webhook_id, thread_id, body):
        """None if it is posted."""
        if webhook_id not in self.by_id:
            self.unknown_uses += 1
            return {"message": "Unknown Webhook", "code": 10015}, 404
        if re.search("clyde|discord", body["username"], re.IGNORECASE) or len(body["content"]) > 2000:
            return {"message": "Invalid Form Body", "code": 50035}, 400
        self.posts.append((int(thread_id or self.by_id[webhook_id]["channel_id"]), body))
        return None


def create_event(events, permissions, body):
    """Manage Events is not enough, and an external one needs a place and an end."""
    if not permissions & CREATE_EVENTS:
        return _MISSING_PERMISSIONS
    place = body.get("entity_metadata", {}).get("location", "")
    if not (0 < len(place) <= 100 and 0 < len(body["name"]) <= 100 and body.get("scheduled_end_time")):
        return {"message": "Invalid Form Body", "code": 50035}, 400
    events.append(body)
    return body | {"id": str(len(events))}, 200
