"""The words by which scenarios say what a line or a section is."""

import re
import unicodedata
from typing import NamedTuple

from zorome.core.faces import Expression

_GM = r"(?:gm|kp|dm|keeper|referee|game ?master|キーパー|(?:ゲーム)?マスター(?=向|用|情報|メモ))"
# What a label means. Each pattern is for the whole of it, in lower case and half width.
_MEANINGS = {
    "secret": r"(?:事件の|シナリオの?|物語の)?(?:真相|背景|真実)(?:と.+|・.+|情報|設定)?"
    r"|正体|秘密|黒幕|裏設定|ネタバレ.*|動機|秘匿.*"
    r"|(?:the |adventure )?(?:background|back ?story|truth|secrets?|spoilers?|twist|solution)"
    r"|what(?:['’]s| is)? (?:really )?(?:happened|happening|going on)",
    "note": rf"(?:(?:notes? )?(?:for|to) (?:the )?)?{_GM}(?:['’]?s)?(?: .*|[^a-z].*)?"
    r"|メモ|注意?(?:事項|点)?|備考|補足|解説"
    r"|(?:シナリオの?)?(?:概要|情報|データ)|あらすじ|はじめに|あとがき|おわりに|推奨.+|.*人数|.*プレイ時間"
    r"|舞台|時系列|利用規約"
    r"|(?:敵|エネミー|魔物)データ|ハンドアウト.*|ho\d.*|日記|手紙|手記|戦術"
    r"|notes?|overview|summary|synopsis|timeline|credits|tactics"
    r"|appendix.*|stat(?:s| blocks?|istics)|handouts?.*|diary|letter|running .+|(?:adventure )?hooks?",
    "people": r"(?:主な|主要)?(?:登場人物|登場npc|npc)(?:一覧|紹介|情報|データ)?"
    r"|npcs|cast|characters|dramatis personae",
    "words": r"描写|情景(?:描写)?|読み上げ.*|ナレーション|語り|本文"
    r"|(?:pl|プレイヤー)(?:向け|用)(?:情報)?|公開情報"
    r"|read[ -]aloud.*|box(?:ed)? text|narrat(?:ion|or)|description",
    "check": r"(?:技能|行為)?判定|技能|ロール|チェック|(?:skill )?(?:check|roll|test)",
    "critical": r"クリティカル|大成功|決定的成功|critical(?: success)?",
    "bad_failure": r"ファンブル|大失敗|致命的失敗|fumble|(?:bad|critical) failure",
    "success": r"(?:判定に?)?成功(?:時|なら|したら|すると|すれば|(?:した|の)場合)?"
    r"|(?:on (?:a )?)?success|pass|if they succeed",
    "failure": r"(?:判定に?)?失敗(?:時|なら|したら|すると|すれば|(?:した|の)場合)?"
    r"|(?:on (?:a )?)?fail(?:ure)?|if they fail",
    "victory": r"勝利(?:時|したら|した場合)?|戦闘(?:終了)?後|(?:on )?victory|if they win",
    "flight": r"(?:逃走|撤退)(?:時|したら|した場合)?|flight|if they (?:flee|run)",
    "defeat": r"(?:敗北|全滅)(?:時|したら|した場合)?|(?:on )?defeat|if they lose",
    "foes": r"(?:出現する?|登場する?)?(?:敵|エネミー|魔物|モンスター)|戦闘|(?:中|ラス)?ボス"
    r"|foes?|enem(?:y|ies)|monsters?|creatures?|fight|combat"
    r"|encounter|opponents?|boss",
    "reward": r"(?:クリア|成功|生還)?報酬|戦利品|宝物?|宝箱|入手(?:品|アイテム)?|アイテム|経験[点値]"
    r"|rewards?|treasure|loot|xp|experience",
    "trap": r"罠|トラップ|traps?|hazard",
    "clue": r"手がかり|手掛かり|clues?",
    "exit": r"次(?:へ|のシーン)?|行き先|移動先?|出口|分岐|選択肢"
    r"|next(?: scene)?|exits?|go to|choices?",
    "title": r"タイトル|シナリオ名|題名|title",
}
_PATTERNS = {meaning: re.compile(pattern) for meaning, pattern in _MEANINGS.items()}
RESULTS = ("success", "failure", "critical", "bad_failure", "victory", "flight", "defeat")
FOR_THE_GM = ("secret", "note", "people")

ARROW = re.compile(r"[-=－＝]{1,2}[>＞]|[→⇒⇨➡]\ufe0f?")
ENDING = re.compile(
    r"エンディング|エンド(?![ァ-ヶー])|結末|\bending\b|\b(?:the|good|bad|true) end$|^(?:end|ed)(?![a-z]| of)"
)
EPILOGUE = re.compile(r"エピローグ|後日談|epilogue|aftermath")
SCENE = re.compile(
    r"^(?:導入|オープニング|プロローグ|本編|クライマックス|エンディング|シーン ?\d|scene \d|prologue|opening)"
)
# Prose that speaks of the game, and so not to the players.
GM_TALK = re.compile(
    r"(?<![a-z])(?:gm|kp|dm|pl|npc)s?(?![a-z])|キーパー|プレイヤー|シナリオ"
    r"|実は|正体は|真犯人|(?:場合|なら)は?、|させ(?:る|ること|てください)。?$"
    r"|\b(?:the keeper|players?|this (?:scenario|adventure)|secretly|in truth|unknown to|unbeknownst)\b"
    r"|^if (?:the (?:party|pcs|heroes|characters|investigators)|they|asked|anyone)\b"
)
CONDITION = re.compile(r"(?:たら|れば|場合は?|なら|とき|時)$|^(?:if|when|once|after) ")
# `シナリオ「霧笛」`, which would otherwise be something that シナリオ says.
NAMED_SCENARIO = re.compile(r"[^「『。]{0,30}シナリオ[\s:：]*[「『](.+)[」』]")
SPOKEN = re.compile(
    r"\b(?:i|me|my|we|us|our|you|your|please)\b|[!?]"
    r"|(?:です|ます|ました|ません|ください|くれ|[よねわぞぜさのかな])[。…]*$|私|俺|僕|わし"
)
_FEELINGS: dict[Expression, str] = {
    "glad": r"笑|喜|嬉|smil|laugh|glad|happy|grin",
    "afraid": r"泣|怯|震|不安|涙|afraid|scared|nervous|trembl|sob|whisper",
    "angry": r"怒|叫|苛|angr|shout|snap|furious",
}
_LABELLED = (
    re.compile(r"[【〈《＜［\[〔](?P<label>[^】〉》＞］\]〕]{1,30})[】〉》＞］\]〕]\s*[:：]?\s*(?P<rest>.*)"),
    re.compile(r"(?P<label>[^:：。、,!?！？「｢\"“]{1,40}?)\s*(?:：|:(?!//))(?!(?<=\d.)\d\d)\s*(?P<rest>.*)"),
)
_SAYING = re.compile(r"(?P<label>[^:：。、,.!?！？「｢『]{1,24}?)(?<![はがとにをでもてへ])\s*(?P<rest>[「｢『].*)")
_QUOTED = re.compile(r"[「｢]([^「｢]*)[」｣]。?|『([^『]*)』|[\"“]([^\"“”]*)[\"”]|[「｢]([^」｣]*)")


class Labelled(NamedTuple):
    """A line such as `Mina (smiling): Hello`."""

    label: str = ""
    aside: str = ""
    rest: str = ""


def narrow(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def meaning_of(label: str) -> str:
    plain = narrow(label).strip(":【】[] ")
    return next((meaning for meaning, pattern in _PATTERNS.items() if pattern.fullmatch(plain)), "")


def unquoted(text: str) -> str | None:
    """What is said, if the text is one quotation. A Japanese one may go on in the next line."""
    found = _QUOTED.fullmatch(text)
    return found and next(words for words in found.groups() if words is not None)


def labelled(text: str) -> Labelled:
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _LABELLED)), None)
    if not found and (saying := _SAYING.fullmatch(text)) and unquoted(saying["rest"]):
        found = saying
    if not found:
        return Labelled()
    label, _, aside = found["label"].replace("（", "(").partition("(")
    # A sentence can have a colon in it too.
    if not meaning_of(label) and (len(label.split()) > 3 or re.search(r"[はがをに].*[たるいだす]$", label)):
        return Labelled()
    return Labelled(label.strip(), aside.strip(" )）"), found["rest"])


def expression_of(aside: str) -> Expression:
    return next((feeling for feeling, signs in _FEELINGS.items() if re.search(signs, narrow(aside))), "calm")
