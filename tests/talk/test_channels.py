from tests.support.parties import seat_party
from tests.talk.saying import last_card, say, speakers, type_line
from zorome.table.log import PAGE


def test_story_and_asides_are_apart_with_rolls_and_whispers_in_both(site):
    gm, (ann, ben) = seat_party(site, "kult")
    for channel in ("story", "aside"):
        ann.send(say(f"open-{channel}", channel=channel))
        ann.send(say(f"1D20 roll-{channel}", channel=channel))
        ann.send(say(f"psst-{channel}", channel=channel, to=[ben.id]))
    assert all(f"{kind}-story" in ben.log and f"{kind}-aside" in ben.asides for kind in ("open", "roll", "psst"))
    assert "-aside" not in ben.log and "-story" not in ben.asides and "psst" not in gm.log + gm.asides
    ann.send(say("/ooc brb"))
    ann.send(say('{"channel":"aside"}'))
    again = gm.device_of(ben.id, "ja").connect()
    assert (again.log, again.asides) == (ben.log, ben.asides) and "brb" in again.asides and "{" in again.log
    assert ann.post(say("Hello", channel="gossip")).status_code == 422


def test_many_asides_push_no_story_off_a_new_screen_and_each_channel_reads_back_by_itself(site):
    gm = site.open("fantasy")
    gm.send(say("Once upon a time"))
    asides = [gm.send(say(f"aside {n}.", channel="aside")) for n in range(PAGE + 2)]
    gm.connect()
    assert "Once upon a time" in gm.log and "aside 2." in gm.asides and "aside 1." not in gm.asides
    (message,) = gm.catch_up(before=asides[2], channel="aside")
    assert message["asides"]["earlier"].count("<article") == 2 and not message["asides"]["more"]


def test_a_spectator_talks_only_in_the_asides_and_only_where_that_is_allowed(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    tv, allow = gm.spectator().connect(), {"type": "allow_spectators_asides", "allowed": True}
    assert tv.post(say("Hi", channel="aside")).status_code == tv.post(allow).status_code == 403
    assert not speakers(tv)
    gm.send(allow)
    assert "data-talks" in tv.panels["speakers"]
    line = tv.send(say("Hi", channel="aside"))
    assert last_card(ann)["id"] == line
    others = (say("Hi"), say("2D6", channel="aside"), say("/gm Hi", channel="aside"), say("/desc Hi", channel="aside"))
    assert {tv.post(one).status_code for one in others} == {403}
    gm.send(allow | {"allowed": False})
    assert tv.post({"type": "edit_line", "entry": line, "words": "Bye"}).status_code == 403
    tv.send({"type": "remove_line", "entry": line})


def test_the_others_see_who_is_typing_and_where_until_they_stop_or_leave(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    length = gm.table.journal.length
    for words, channel in (("H", "story"), ("Hi", "story"), ("Hi", "aside"), ("", "aside"), ("Sure I do", "story")):
        type_line(ann, words, channel=channel)
    ann.disconnect()
    marks = [message["typing"] for message in gm.catch_up() if "typing" in message]
    assert [mark["channel"] for mark in marks] == ["story", "aside", None, "story", None]
    assert {mark["name"] for mark in marks} == {"P0"} and gm.table.journal.length == length


def test_the_preview_says_who_will_see_a_line(site):
    _, (ann, ben) = seat_party(site, "fantasy")
    assert type_line(ann, "Hello")["words"] == ""
    assert type_line(ann, "/w P1 Hello")["words"] == "Whispers to P1"
    assert "for P1 alone" in type_line(ann, "2D6", to=[ben.id])["words"]
    assert "no other player" in type_line(ann, "S2D6", to=[ben.id])["words"]
    assert "only the GM" in type_line(ann, "2D6", blind=True)["words"]
