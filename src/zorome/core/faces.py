"""What a character, a foe or a member of the cast looks like."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import blake2s
from typing import Annotated, Any, Literal

from pydantic import (
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    field_validator,
    model_serializer,
    model_validator,
)

from zorome.core.art import EMBLEMS, FANTASY
from zorome.core.face_parts import COLOURS, FANTASY_GARMENTS, HAIR, LOOKS, PARTS, SHAPES
from zorome.core.files import fold, spellings
from zorome.core.model import Id, Model, one_line
from zorome.core.refusal import Refused
from zorome.core.text import Text

Expression = Literal["calm", "glad", "afraid", "angry"]
EXPRESSIONS: dict[Expression, Text] = {
    "calm": Text("Calm", "通常"),
    "glad": Text("Glad", "笑顔"),
    "afraid": Text("Afraid", "不安"),
    "angry": Text("Angry", "怒り"),
}
SMALLEST_CROP = 10
_NAMES: dict[str, Mapping[str, Text]] = {**PARTS, "emblem": {key: one.name for key, one in EMBLEMS.items()}}


class _Brief(Model):
    """Stored without its defaults, since every spoken line keeps its speaker's face."""

    model_config = ConfigDict(frozen=True)

    @model_serializer(mode="wrap")
    def _without_defaults(self, handler: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields = type(self).model_fields
        return {key: value for key, value in handler(self).items() if getattr(self, key) != fields[key].default}


class Pictures(_Brief):
    """The ids of uploaded pictures."""

    calm: Id = ""
    glad: Id = ""
    afraid: Id = ""
    angry: Id = ""

    def ids(self) -> list[str]:
        return [picture for expression in EXPRESSIONS if (picture := getattr(self, expression))]


class Crop(_Brief):
    """The square of a picture that its medallion shows. `x` and `y` are percentages of the room left beside it."""

    x: Annotated[int, Field(ge=0, le=100)] = 50
    y: Annotated[int, Field(ge=0, le=100)] = 0
    size: Annotated[int, Field(ge=SMALLEST_CROP, le=100)] = 100  # percent of the picture's shorter side


class Face(_Brief):
    """Uploaded pictures if it has any, else an emblem if it has one, else its parts.

    A file gives `face = "wolf"`, or the parts that matter: `face = { hair = "wavy", garment = "apron" }`.
    """

    hair: str = "short"
    hair_colour: str = "brown"
    skin: str = "fair"
    shape: str = "oval"
    look: str = "gentle"
    glasses: str = "none"
    beard: str = "none"
    mark: str = "none"
    hat: str = "none"
    garment: str = "coat"
    colour: str = "teal"
    emblem: str = ""
    pictures: Pictures = Pictures()
    crop: Crop = Crop()

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {fold(str(key)): value for key, value in data.items()}
        return {"emblem": data} if isinstance(data, str) else data

    @field_validator(*_NAMES)
    @classmethod
    def _known(cls, given: str, info: ValidationInfo) -> str:
        names = _NAMES[info.field_name or ""]
        if given in names or (not given and info.field_name == "emblem"):
            return given
        if found := spellings(names).get(fold(given)):
            return found
        unknown = Text(
            "“{given}” is not one of these: {known}.", "「{given}」は使えません。次から選んでください：{known}"
        )
        raise Refused(unknown.format(given=one_line(given)[:40], known=", ".join(names)))

    def picture(self, expression: Expression = "calm") -> str:
        """The upload to show. An expression that has none borrows the first that there is."""
        return getattr(self.pictures, expression) or next(iter(self.pictures.ids()), "")

    def with_pictures_renamed(self, rename: Callable[[str], str]) -> "Face":
        """One that is renamed to "" is left out."""
        pictures = {one: rename(name) for one in EXPRESSIONS if (name := getattr(self.pictures, one))}
        return self.model_copy(update={"pictures": Pictures(**pictures)}) if pictures else self

    def showing(self, expression: Expression = "calm") -> "Face":
        """With no trace of the uploads for its other expressions, which others may not have seen yet."""
        picture = self.picture(expression)
        return Face(pictures=Pictures(calm=picture), crop=self.crop) if picture else self


_EVERYDAY_HAIR = [hair for hair in HAIR if hair not in ("mohawk", "shaved", "balding")]
_EVERYDAY_LOOKS = [look for look in LOOKS if look not in ("weary", "asleep")]
_EVERYDAY_CLOTHES = ["coat", "jacket", "shirt", "jumper", "hoodie", "suit"]


@lru_cache(maxsize=1024)
def face_for(seed: str, game_id: str) -> Face:
    """Always the same face for one name or id. It leaves out the parts that would say too much about a stranger."""
    fantasy = game_id in FANTASY
    natural = ["black", "black", "brown", "brown", "chestnut", "copper", "blond"]
    pools = {
        "hair": _EVERYDAY_HAIR,
        "hair_colour": [*natural, "red", "blue", "violet", "blond"] if fantasy else natural,
        "skin": ["pale", "fair", "fair", "fair", "warm", "warm", "tan", "brown"],
        "shape": ["oval", "oval", *SHAPES],
        "look": _EVERYDAY_LOOKS,
        "glasses": ["none"] * (12 if fantasy else 6) + ["round" if fantasy else "square"],
        "mark": ["none"] * 6 + ["freckles", "earring"],
        "garment": list(FANTASY_GARMENTS)[:3] if fantasy else _EVERYDAY_CLOTHES,
        "colour": list(COLOURS),
    }
    picks = blake2s(seed.encode()).digest()
    return Face.model_validate(
        {part: pool[n % len(pool)] for (part, pool), n in zip(pools.items(), picks, strict=False)}
    )
