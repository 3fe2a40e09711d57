"""The story's time, as a day and an hour. It is counted in hours from the first day's midnight."""

from zorome.core.text import Text

DAY = 24
MORNING = 7
START = 9  # the hour at which a table's first day begins


def day_and_hour(time: int) -> Text:
    return Text("Day {day}, {hour}:00", "{day}日目 {hour}時").format(day=time // DAY + 1, hour=time % DAY)


def next_morning(time: int) -> int:
    return time + ((MORNING - time) % DAY or DAY)


def passing(hours: int) -> Text:
    """That so long has gone by, as a sentence."""
    days, hours = divmod(hours, DAY)
    units = (days, Text("day", "日")), (hours, Text("hour", "時間"))
    spans = [Text(f"{n} {unit.en}{'s' * (n > 1)}", f"{n}{unit.ja}") for n, unit in units if n]
    span = Text(" and ", "と").join(spans)
    if days + hours == 1:
        return Text("A day passes." if days else "An hour passes.", f"{span.ja}が過ぎました。")
    return Text("{span} pass.", "{span}が過ぎました。").format(span=span)
