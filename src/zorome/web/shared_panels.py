"""Every panel that is the same in all games."""

from zorome.web import adventure, files
from zorome.web.sight import SharedPanel
from zorome.web.views import company, figures, forecast, frame, history, luck, rules

SHARED: dict[str, SharedPanel] = {
    name: panel
    for part in (frame, company, figures, history, luck, rules, files, forecast, adventure)
    for name, panel in part.PANELS.items()
}
