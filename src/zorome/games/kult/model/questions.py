"""K1, K29: a check as the GM asks for it."""

from zorome.core.lines import Line
from zorome.core.text import BLANK, SPACE, Text, signed
from zorome.games.kult.model.fighters import Contact
from zorome.games.kult.model.names import TERROR
from zorome.games.kult.model.pack import KultPack
from zorome.kit.questions import Question

TERROR_ABILITY = "EGO"  # K29


def check_name(pack: KultPack, of: str, terror: bool, modifier: int) -> Text:
    name = TERROR if terror else pack.name_of(of)
    return SPACE.join([name, signed(modifier)]) if modifier else name


class LevelQuestion(Question):
    of: str  # an ability or a skill
    modifier: int = 0
    terror: bool = False
    leaves: str = ""  # K33: the disadvantage that fits this terror, and its particulars
    particulars: Text = BLANK
    contact: Contact | None = None  # K36: whom a success finds

    def title(self, pack: KultPack) -> Text:
        name = check_name(pack, self.of, self.terror, self.modifier)
        return name if self.terror else Text("Roll {what}", "判定：{what}").format(what=name)

    def request(self, pack: KultPack) -> Line:
        headline = Text("{who}: roll {what}.", "{who}は{what}で判定してください。")
        if self.terror:
            headline = Text("{who}: roll against terror.", "{who}は恐怖判定をしてください。")
        if self.modifier:
            headline = SPACE.join([headline, Text("The modifier is {n}.", "修正は{n}です。")])
        names = {"what": pack.name_of(self.of), "n": Text.same(signed(self.modifier))}
        return Line(headline, names, rules=["K29" if self.terror else "K1"])
