"""`zorome tables`."""

from contextlib import closing

from zorome.cli.folder import DataOption, data_folder, last_address
from zorome.cli.terminal import plain, say, t
from zorome.core.refusal import Refused
from zorome.table.table_store import TableStore
from zorome.web.addresses import personal_link

SETTINGS = {
    "help": t(
        "List this machine’s tables, with a GM link for each.", "このマシンの卓を、GM用のリンクとともに一覧します。"
    )
}


def tables(data: DataOption = None) -> None:
    store = TableStore(data_folder(data))
    base = last_address(store.folder)
    if not store.ids():
        say(t("There are no tables in ", "卓はまだありません：") + str(store.folder))
    for table_id in store.ids():
        try:
            with closing(store.open(table_id)) as table:
                archived = t(", archived", "・アーカイブ済み") if table.record.archived else ""
                say(f"{plain(table.title)} ({plain(table.game.title)}{archived})")
                say("  " + personal_link(base, table.id, table.links[table.record.leader()]))
        except Refused as refusal:
            say(refusal.reason)
