"""F14: a check as the GM asks for it."""

from zorome.core.lines import Line
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.pack import Pack
from zorome.kit.questions import Question


def check_name(ability: names.Ability, specialty: names.Specialty | None) -> Text:
    if specialty is None:
        return names.ABILITIES[ability]
    both = Text("{ability} ({specialty})", "{ability}（{specialty}）")
    return both.format(ability=names.ABILITIES[ability], specialty=names.SPECIALTIES[specialty])


class AbilityQuestion(Question):
    ability: names.Ability
    specialty: names.Specialty | None = None
    tn: int = rules.USUAL_TN

    def title(self, pack: Pack) -> Text:
        words = Text("{what} check, target {tn}", "{what}で判定　目標値\u2060{tn}")
        return words.format(what=check_name(self.ability, self.specialty), tn=self.tn)

    def request(self, pack: Pack) -> Line:
        headline = Text("{who}: check {what} against {tn}.", "{who}は{what}で判定してください。目標値は{tn}です。")
        return Line(
            headline, {"what": check_name(self.ability, self.specialty), "tn": Text.same(self.tn)}, rules=["F14"]
        )
