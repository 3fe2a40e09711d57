"""K34 to K36 in a sheet file: what play has added to a character."""

from typing import Annotated, Any

from pydantic import Field

from zorome.core.files import DISTINCT_KEYS, FileModel, Number, Ref
from zorome.core.model import ProseText
from zorome.core.packs import look_up
from zorome.core.text import BLANK, Text
from zorome.games.kult.model import pack as packs
from zorome.games.kult.model.fighters import (
    MOST_CHANGES,
    MOST_CONTACTS,
    MOST_EXPERIENCE,
    BalanceChange,
    Contact,
    Fighter,
    trait_page,
)
from zorome.games.kult.model.names import SIDES
from zorome.games.kult.model.scripted import ScriptedContact
from zorome.kit.pages import Pages

Gain = Annotated[Number, Field(ge=0, le=packs.MOST_LEVEL)]
Move = Annotated[Number, Field(ge=-packs.MOST_LEVEL, le=packs.MOST_LEVEL)]
Balance = Annotated[Number, Field(ge=-99_999, le=99_999)]
TraitId = Annotated[str, Field(max_length=80), Ref("advantages", "disadvantages")]
_MANY = Field(max_length=300), DISTINCT_KEYS


class Grown(FileModel):
    """How much of each number on the sheet came after creation."""

    abilities: Annotated[dict[packs.AbilityId, Gain], *_MANY] = {}
    skills: Annotated[dict[packs.SkillId, Gain], *_MANY] = {}
    advantages: Annotated[dict[packs.AdvantageId, Move], *_MANY] = {}
    disadvantages: Annotated[dict[packs.DisadvantageId, Move], *_MANY] = {}


class WrittenChange(FileModel):
    evening: Annotated[Number, Field(ge=1, le=99_999)] = 1
    before: Balance
    after: Balance
    cause: ProseText = BLANK


class CampaignKeys(FileModel):
    particulars: Annotated[dict[TraitId, ProseText], *_MANY] = {}
    experience: Annotated[Number, Field(ge=0, le=MOST_EXPERIENCE)] = 0
    grown: Grown = Grown()
    balance_history: Annotated[list[WrittenChange], Field(max_length=MOST_CHANGES)] = []
    contacts: Annotated[list[ScriptedContact], Field(max_length=MOST_CONTACTS)] = []

    def trait_pages(self) -> Pages:
        return {trait_page(key): words for key, words in self.particulars.items()}

    def add_to(self, pack: packs.KultPack, character: Fighter) -> Fighter:
        character.experience = self.experience
        character.contacts = {str(n): one.found() for n, one in enumerate(self.contacts)}
        for section, moves in self.grown:
            for key, by in moves.items():
                if section != "abilities":
                    look_up(getattr(pack, section), key)
                character.note_growth(section, key, by)
        if character.past:
            character.past.history = [BalanceChange(**dict(change)) for change in self.balance_history]
        return character


def as_created(pack: packs.KultPack, character: Fighter) -> Fighter:
    """Without what play has moved, for the rules of creation to judge."""
    if not character.grown:
        return character
    first, grown = character.model_copy(deep=True), character.grown
    for key, by in grown.get("abilities", {}).items():
        first.abilities[key] -= by
    for key, by in grown.get("skills", {}).items():
        first.skills[key] = max(character.level(pack, key) - by, pack.free_level(key))
    for side in SIDES if first.past else ():
        taken = first.past.traits(side) if first.past else {}
        for key, by in grown.get(side, {}).items():
            if (points := taken.pop(key, 0) - by) > 0:
                taken[key] = points
    return first


def contact_page(contact: str, field: str) -> str:
    return f"contact/{contact}/{field}"


def contacts_of(character: Fighter, pages: Pages) -> dict[str, Contact]:
    """As they were last described. A name and its description are always written together."""
    return {
        key: Contact(name=name, about=pages.get(contact_page(key, "about"), BLANK))
        if (name := pages.get(contact_page(key, "name")))
        else found
        for key, found in character.contacts.items()
    }


def written(text: Text) -> str | dict[str, str]:
    return text.en if text.en == text.ja else {"en": text.en, "ja": text.ja}


def campaign_data(character: Fighter, pages: Pages) -> dict[str, Any]:
    past = character.past
    traits = [*past.advantages, *past.disadvantages] if past else []
    return {
        "experience": character.experience,
        "particulars": {key: written(words) for key in traits if (words := pages.get(trait_page(key)))},
        "grown": {section: dict(moves) for section, moves in character.grown.items()},
        "balance_history": [dict(one) | {"cause": written(one.cause)} for one in (past.history if past else ())],
        "contacts": [
            {"name": written(one.name), "about": written(one.about)} for one in contacts_of(character, pages).values()
        ],
    }
