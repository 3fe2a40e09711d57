"""A game's numbered rules in plain words, for "why?" and the reference."""

from collections.abc import Mapping

from zorome.core.model import Model
from zorome.core.packs import Origin
from zorome.core.text import BLANK, Text


class Rule(Model):
    title: Text
    words: Text
    origin: Origin
    house: Text = BLANK  # the part of the rule whose origin differs from the rest
    also: str = ""  # what people search for it by, in both languages, beside its own words


class Chapter(Model):
    title: Text
    summary: Text  # its few lines on the one-page summary
    rules: dict[str, Rule]


class Reference(Model):
    credit: Text
    chapters: list[Chapter]

    def rules(self) -> dict[str, Rule]:
        return {number: rule for chapter in self.chapters for number, rule in chapter.rules.items()}

    def filled(self, values: Mapping[str, Text]) -> "Reference":
        """With a table's own numbers in the {places} of the words."""

        def rule(one: Rule) -> Rule:
            return one.model_copy(update={"words": one.words.format(**values), "house": one.house.format(**values)})

        def chapter(one: Chapter) -> Chapter:
            rules = {number: rule(each) for number, each in one.rules.items()}
            return Chapter(title=one.title, summary=one.summary.format(**values), rules=rules)

        return Reference(credit=self.credit, chapters=[chapter(one) for one in self.chapters])
