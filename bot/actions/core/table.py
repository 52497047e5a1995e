"""Who is acting, and the campaign that they act on."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

from bot.actions.core._released import ReleasedSideEffects
from bot.dice import Source
from bot.language import as_sentence, sentences, tr
from bot.names import fold, listed, quoted
from bot.refusal import Refusal
from bot.rules.game import Game, game_file
from bot.rules.game.house import (
    House,
    Settings,
    cached_game,
    game_under_fitting_rules,
    game_under_house_rules,
)
from bot.rules.value import Value
from bot.store import campaigns, offers, servers
from bot.store.campaigns import Campaign, Thing
from bot.store.ledger import Entry
from bot.store.scope import MAIN, Scope

GM_ROLE_NAMES = ("GM", "DM", "Game Master", "Dungeon Master")
_GM_ROLE_KEYS = frozenset(map(fold, GM_ROLE_NAMES))
_BY_THE_BOOK = House()
# A longer game file may take over 20 ms to read.
_QUICKLY_READ = 16_000

T = TypeVar("T")


@dataclass(frozen=True)
class Caller:
    """Who typed a command or pressed a control, and where and when."""

    guild_id: int
    channel_id: int
    user_id: int
    name: str
    at: int
    role_ids: tuple[int, ...] = ()
    role_names: tuple[str, ...] = ()
    manages_server: bool = False
    # What the channel lies in, nearest first: a thread's channel, then a category.
    above: tuple[int, ...] = ()
    pressed: Thing | None = None  # what the button names, if this is a press
    language: str | None = None  # that of their Discord, if we have it


class NotAGm(Refusal):
    """One that a GM would not have got."""


class SetAside(Exception):
    """An action needs the result of slow work. Whoever runs it does that elsewhere, and runs it again."""

    def __init__(self, key: Hashable, work: Callable[["Table"], Any]) -> None:
        super().__init__()
        self.key = key
        self.work = work


class Table(ReleasedSideEffects):
    """One action's view of a campaign: the one given, or else that of the thing pressed, or else that of the
    channel. Without `done_aside`, slow work is simply done on the spot."""

    def __init__(
        self,
        scope: Scope,
        caller: Caller,
        dice: Source,
        done_aside: Mapping[Hashable, Any] | None = None,
        campaign_id: int | None = None,
    ) -> None:
        if campaign_id is None and caller.pressed:
            campaign_id = campaigns.campaign_holding(scope, caller.pressed)
        if campaign_id is None:
            self._setup = servers.setup_in(scope, caller.channel_id, caller.above)
        else:
            self._setup = servers.setup(scope.at(campaign_id), caller.channel_id)
        self.scope = scope.at(self.campaign.id)
        self.caller = caller
        self.dice = dice
        self.acted_as_gm = False
        self.entry: Entry | None = None  # what this action wrote in the ledger
        self.news: list[object] = []  # its side effects: see `news`
        self._done_aside = done_aside
        self._games: dict[str, Game] = {}

    @property
    def campaign(self) -> Campaign:
        """The one that every query through `scope` is held to."""
        return self._setup.campaign

    @property
    def name_to_show(self) -> str:
        """The campaign's name, or nothing on a server that has only Main and need never hear of it."""
        return self.campaign.name if self._setup.has_campaigns else ""

    @property
    def here(self) -> str:
        """For a message's `{here}`: “in Thursday”, or “on this server” where there is only Main."""
        return (
            tr("in {campaign}", campaign=self.campaign.name)
            if self._setup.has_campaigns
            else tr("on this server")
        )

    def at(self, campaign_id: int) -> "Table":
        """The same person and transaction in another of the server's campaigns, with their rights there."""
        if campaign_id == self.campaign.id:
            return self
        return Table(self.scope, self.caller, self.dice, self._done_aside, campaign_id)

    @property
    def is_shared(self) -> bool:
        """Whether other servers wait for this action."""
        return self._done_aside is not None

    def aside(self, key: Hashable, work: Callable[["Table"], T]) -> T:
        """The result of `work`, which only reads, done where no other server waits for it. It gets a table of
        its own, a moment older than this one. Call it before rolling dice: the action may start again."""
        if self._done_aside is None:
            return work(self)
        campaign_id = self.campaign.id
        if (campaign_id, key) not in self._done_aside:
            raise SetAside((campaign_id, key), lambda apart: work(apart.at(campaign_id)))
        return cast(T, self._done_aside[campaign_id, key])

    def offer(self, kind: str, value: Value) -> int:
        """Stores something of the caller's for a button to take, and gives the id to put on the button."""
        return offers.put(self.scope, self.caller.user_id, self.caller.at, kind, value)

    @property
    def setup(self) -> servers.Setup:
        """The campaign's settings, GMs, games, and its open fight and game session."""
        return self._setup

    @property
    def settings(self) -> Settings:
        """The campaign's game for new characters, and its house rules."""
        return self.setup.settings

    def save_settings(self, settings: Settings) -> None:
        """Call it last, after any change to the server's game files: it is what has them read afresh."""
        servers.save_settings(self.scope, settings)
        self._setup = servers.setup(self.scope, self.caller.channel_id)
        self._games.clear()

    @property
    def is_gm(self) -> bool:
        """Whether the caller is a GM of this campaign."""
        caller = self.caller
        if self.campaign.id != MAIN:
            return caller.user_id in self._setup.gm_ids
        if caller.manages_server:
            return True
        if (role := self.settings.gm_role) is not None:
            return role in caller.role_ids or role == caller.guild_id  # @everyone has the server's id
        return any(fold(name) in _GM_ROLE_KEYS for name in caller.role_names)

    @property
    def a_gm(self) -> str:
        """In English alone: “a GM”, and of which campaign if there are several."""
        return f"a GM of {self.name_to_show}" if self.name_to_show else "a GM"

    @property
    def whose_gm(self) -> str:
        """A sentence that says which campaign's GM a refusal means. Empty where there is only one."""
        return self.name_to_show and tr("You are not a GM of {campaign}.", campaign=self.name_to_show)

    def require_gm(self, to: str) -> None:
        """Refuses anyone but a GM. `to` is a sentence from `tr`, such as “Only a GM can start a fight.”

        Plain words complete “Only a GM can …”, in English."""
        if not self.is_gm:
            raise NotAGm(sentences(as_sentence(to, "Only a GM can {}."), self._whom_to_ask()))
        self.acted_as_gm = True

    def _whom_to_ask(self) -> str:
        name = self.name_to_show
        if self.campaign.id != MAIN and self.caller.manages_server:
            advice = tr(
                "With Manage Server, you can name yourself one: /campaign gm campaign:{campaign}.",
                campaign=name,
            )
        elif self.campaign.id != MAIN:
            advice = tr(
                "/campaign list names them. If they have left, someone with Manage Server can name another."
            )
        elif self.settings.gm_role is None:
            roles = listed(GM_ROLE_NAMES, "or")
            advice = tr("Ask someone with Manage Server, or with a role called {roles}.", roles=roles)
        else:
            advice = tr("Ask someone with Manage Server, or with the GM role in /rules show.")
        return sentences(self.whose_gm, advice)

    @property
    def games_used(self) -> list[Game]:
        """Those that the action has asked for so far, in that order."""
        return list(self._games.values())

    def game_ids(self) -> list[str]:
        """Every game that could be played here: the built-in ones, and the server's own."""
        return sorted({*game_file.bundled(), *self.setup.game_ids})

    def game_text(self, game_id: str) -> str:
        """A game's file: the server's own, or else the built-in one."""
        if game_id in self.setup.game_ids:
            return servers.game_source(self.scope, game_id)
        text = game_file.bundled().get(game_id)
        if text is None:
            raise Refusal(
                tr(
                    "This server has no game called {typed}, only {games}. "
                    "A GM can add its file with /rules import.",
                    typed=quoted(game_id),
                    games=listed(self.game_ids()),
                )
            )
        return text

    def game(self, game_id: str | None = None) -> Game:
        """A game with this campaign's house rules; by default, the one that new characters are made in."""
        game_id = game_id or self.settings.game
        if game_id not in self._games:
            house = self.settings.house.get(game_id, _BY_THE_BOOK)
            self._games[game_id] = self.game_in(self.game_text(game_id), house)
        return self._games[game_id]

    def game_in(self, text: str, house: House = _BY_THE_BOOK, *, strict: bool = False) -> Game:
        """The game in a file's text. If `strict`, a house rule that does not fit it is refused."""
        read = game_under_house_rules if strict else game_under_fitting_rules
        if len(text) <= _QUICKLY_READ:
            return read(text, house)
        return cached_game(text, house, strict=strict) or self.aside(
            (text, house, strict), lambda _: read(text, house)
        )


class Place(NamedTuple):
    """A channel, a category or a thread."""

    id: int
    above: tuple[int, ...] = ()  # what it lies in, nearest first
    inside: tuple["Place", ...] = ()  # the channels or threads that are known to lie in it
