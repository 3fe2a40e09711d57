"""How the log tells of what the GM sets outright."""

from zorome.core.text import Text

GM_CHANGES = Text("The GM changes {who}: {what}", "GMが{who}を変更：{what}")


def change(what: Text, before: object, after: object) -> list[Text]:
    """Empty if nothing changed."""
    if before == after:
        return []
    arrow = Text.same("{what} {before} → {after}" if what else "{before} → {after}")
    return [arrow.format(what=what, before=before, after=after)]
