"""Saying no, with the reason."""

from zorome.core.text import NEWLINE, Text


class Refused(ValueError):
    """Something was not done, and nothing changed. `str()` gives the reason in English, `reason` in both languages."""

    def __init__(self, reason: Text, *rules: str) -> None:
        super().__init__(reason, *rules)
        self.reason = reason
        self.rules = rules

    def __str__(self) -> str:
        return self.reason.en


class Objection(Refused):
    """A refusal by a rule of the game, which the GM may overrule.

    `id` stays the same when the words change: a short word, and then `/figure_id` if it is about one figure.
    """

    def __init__(self, id: str, reason: Text, *rules: str) -> None:
        super().__init__(reason, *rules)
        self.args = (id, reason, *rules)
        self.id = id


class Forbidden(Refused):
    """This seat may not do or see that."""


def not_yours() -> Forbidden:
    return Forbidden(Text("That is not your character.", "あなたのキャラクターではありません。"))


class Problems(Refused):
    """Everything that is wrong with a file or a form, so that all of it can be mended at once."""

    def __init__(self, problems: list[Text]) -> None:
        super().__init__(NEWLINE.join(problems))
        self.args = (problems,)
        self.problems = problems
