"""A file for each topic, found by being here. It may have:

- Scenes: `async def scene_…(play, kept)`, in which Morgan, the GM, types MARKER wherever the topic stores
  text, and leaves their id wherever it stores one. Morgan is then erased. For text that stays on purpose,
  type `kept("the words of docs/privacy.md that say so")` in place of MARKER.
- `IMPERSONAL`: the columns and fields that hold no person's id and no typed text, under the reason why. A
  table is listed by itself only if it has no column to explain."""
