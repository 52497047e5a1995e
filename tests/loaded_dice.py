import random
from collections import deque


class LoadedDice:
    """A source that shows the faces it has been given, and otherwise seeded ones."""

    def __init__(self):
        self.faces = deque()
        self._random = random.Random(0)

    def start_again(self):
        self._random = random.Random(0)

    def will_show(self, *faces):
        self.faces.extend(faces)

    def __call__(self, sides):
        while True:
            face = self.faces.popleft() if self.faces else self._random.randint(1, sides)
            assert 1 <= face <= sides
            yield face
