"""Words in both languages. A string cannot be written without its translation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Lang = Literal["en", "ja"]
LANGS: tuple[Lang, ...] = ("en", "ja")


@dataclass(frozen=True, slots=True)
class Text:
    en: str
    ja: str

    @classmethod
    def same(cls, words: object) -> "Text":
        """What a user typed, or a number: it reads the same in both languages."""
        return words if isinstance(words, Text) else cls(str(words), str(words))

    @classmethod
    def of(cls, stored: object) -> "Text":
        """The words in stored data, which has them as a string or as {en, ja}. Anything else has none."""
        if isinstance(stored, dict) and stored.keys() == {"en", "ja"}:
            return cls(str(stored["en"]), str(stored["ja"]))
        return cls.same(stored if isinstance(stored, str) else "")

    def retyped(self, typed: str) -> "Text":
        """A form sends back the words that it showed, in one language. Left as they stood, they keep the other."""
        return self if typed and typed in (self.en, self.ja) else Text.same(typed)

    def __call__(self, lang: Lang) -> str:
        return self.ja if lang == "ja" else self.en

    def __bool__(self) -> bool:
        return bool(self.en or self.ja)

    def format(self, **values: object) -> "Text":
        """Fill in the {names}. Call it on our own words only, never on a result that may hold a user's braces."""
        ja = values.copy()
        for key, value in ja.items():
            if isinstance(value, Text):
                values[key], ja[key] = value.en, value.ja
        return Text(self.en.format_map(values), self.ja.format_map(ja))

    def join(self, parts: Iterable["Text | str"]) -> "Text":
        texts = [part if isinstance(part, Text) else Text.same(part) for part in parts]
        return Text(self.en.join([text.en for text in texts]), self.ja.join([text.ja for text in texts]))


BLANK = Text("", "")
COMMA = Text(", ", "、")
DOT = Text(" · ", "・")
SPACE = Text(" ", "")
NEWLINE = Text("\n", "\n")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
