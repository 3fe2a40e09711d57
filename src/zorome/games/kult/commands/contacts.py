"""K36: the people whom a character can call on."""

from collections.abc import Iterable
from typing import Literal

from zorome.core.commands import WritingCommand
from zorome.core.model import Id, Name, Prose
from zorome.core.packs import on_offer
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.kult.commands.base import ByKeeper, character_named
from zorome.games.kult.model.campaign_keys import contact_page, contacts_of
from zorome.games.kult.model.events import Confided
from zorome.games.kult.model.fighters import MOST_CONTACTS, Contact, Fighter
from zorome.games.kult.model.state import State
from zorome.kit.commands import OnActor, announce
from zorome.kit.pages import PAGES, Page, pages_of

_FULL = Text(
    "A sheet holds {n} contacts. Lose touch with one first.", "情報源は{n}人までです。先に誰かと縁を切ってください。"
).format(n=MOST_CONTACTS)


def _someone_new(state: State, character: Fighter, key: str) -> Contact:
    """Picked by the step's own id, so that a roll that is made again finds the same person."""
    known = {one.name for one in character.contacts.values()}
    if not (free := [one for one in on_offer(state.pack.contacts).values() if one.name not in known]):
        return Contact(name=Text("A friend of a friend", "知り合いの知り合い"))
    found = free[int(key, 16) % len(free)]
    return Contact(name=found.name, about=found.about)


def find_contact(play: Play[State], character: Fighter, contact: Contact | None = None) -> None:
    if character.is_foe:
        return
    if play.secrecy == "blind":
        later = Text(
            "{who} has found a contact. Add one on their sheet when they may know.",
            "{who}は情報源を見つけました。知らせてよいときに、シートに加えてください。",
        )
        play.note(later, "K36", gm_only=True, who=character.label)
    elif contact and any(one.name == contact.name for one in character.contacts.values()):
        announce(
            play,
            character,
            Text("{who} calls on {name} again.", "{who}は、ふたたび{name}を頼りました。"),
            "K36",
            name=contact.name,
        )
    elif len(character.contacts) >= MOST_CONTACTS:
        play.tell(Confided(who=character.id, headline=_FULL, names={}, rules=("K36",)))
    else:
        key = play.new_id()
        character.contacts[key] = contact = contact or _someone_new(play.state, character, key)
        found = Text("{who} has a new contact: {name}. {about}", "{who}に情報源ができました：{name}。{about}")
        announce(play, character, found, "K36", name=contact.name, about=contact.about)


class AddContact(OnActor[State]):
    """With no name, someone from the pack."""

    type: Literal["add_contact"] = "add_contact"
    name: Name | Literal[""] = ""
    about: Prose = ""

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if len(character_named(state, viewer, self.who).contacts) >= MOST_CONTACTS:
            raise Refused(_FULL, "K36")
        return ()

    def run(self, play: Play[State]) -> None:
        named = Contact(name=Text.same(self.name), about=Text.same(self.about)) if self.name else None
        find_contact(play, play.state.actor(self.who), named)


class _OnContact(ByKeeper):
    contact: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if self.contact not in self.character(state, viewer).contacts:
            raise Refused(Text("That contact is no longer on the sheet.", "その情報源は、もうシートにいません。"))
        return ()

    def described(self, state: State) -> Contact:
        return contacts_of(state.actor(self.who), pages_of(state, self.who))[self.contact]


class DescribeContact(_OnContact, WritingCommand[State]):
    type: Literal["describe_contact"] = "describe_contact"
    name: Name
    about: Prose = ""

    def run(self, play: Play[State]) -> None:
        was = self.described(play.state)
        for field, words in (("name", was.name.retyped(self.name)), ("about", was.about.retyped(self.about))):
            play.state.writing.put(PAGES, f"{self.who}/{contact_page(self.contact, field)}", Page.of(words))
        saved = Text("{who}’s sheet was saved.", "{who}のシートを保存しました。")
        play.note(saved, secret_of=self.who, who=play.state.actor(self.who).label)


class DropContact(_OnContact):
    type: Literal["drop_contact"] = "drop_contact"

    def run(self, play: Play[State]) -> None:
        character = play.state.actor(self.who)
        names = {"who": character.label, "name": self.described(play.state).name}
        del character.contacts[self.contact]
        lost = Text("{who} loses touch with {name}.", "{who}は{name}と縁が切れました。")
        play.tell(Confided(who=self.who, headline=lost, names=names, rules=("K36",)))
