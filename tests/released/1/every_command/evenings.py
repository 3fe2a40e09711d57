"""What was played at each table. Like generate.py, it runs only against ff9d721."""

import random
from io import BytesIO
from pathlib import Path

from PIL import Image
from zorome.adventures.story import Story

from tests.support.parties import FOE, READY, attack, check, ids
from tests.support.playout import next_move
from tests.support.table import Sitting, as_data

FILES = Path(__file__).parent.parent
BUNDLED = {"fantasy": "drowned_bell", "kult": "night_ferry"}
ASK = {"fantasy": {"type": "ask", "ability": "PER", "tn": 13}, "kult": {"type": "ask_check", "of": "PER"}}
CROSSING = {"fantasy": {"ability": "DEX", "tn": 14}, "kult": {"ability": "AGL"}}


class Evening:
    """Three seats, of which the two players have a character each."""

    look, prompts, offers, view = Sitting.look, Sitting.prompts, Sitting.offers, Sitting.view

    def __init__(self, gm):
        self.gm, self.table, self.sent = gm, gm.table, []
        self.game = self.table.game.id
        self.ann, self.ben = gm.invite("MARK-Ann"), gm.invite("MARK-べん", "ja")
        for seat, ready in zip((self.ann, self.ben), READY[self.game], strict=False):
            self.by(seat, "take_ready", ready=ready)
        self.a, self.b = ids(self.state, False)[:2]

    @property
    def state(self):
        return self.table.state

    @property
    def foes(self):
        return ids(self.state, True)

    @property
    def story(self):
        return Story.of(self.state)

    def send(self, seat, command, faces=(), **how):
        self.sent.append(as_data(command))
        return seat.send(command, faces, **how)

    def by(self, seat, kind, /, **fields):
        return self.send(seat, {"type": kind, **fields})

    def do(self, kind, /, faces=(), **fields):
        """The GM's, overruling whatever objects."""
        return self.send(self.gm, {"type": kind, **fields}, faces, overrule=True)

    def upload(self, seat, kind, content, **params):
        answer = seat.upload(f"uploads/{kind}", content, **params)
        assert answer.is_success, answer.text

    def wander(self, steps, seed):
        """Whatever the screens offer."""
        chance, seats = random.Random(seed), {seat.id: seat for seat in (self.gm, self.ann, self.ben)}
        for _ in range(steps):
            viewer, offer = next_move(self, [self.table.viewer(key) for key in seats], chance)
            self.send(seats[viewer.seat], offer.command, at=offer.at)

    def fight(self, *foes):
        self.send(self.gm, self.table.game.muster(self.state.pack, foes))
        if self.game == "fantasy":
            self.do("next_turn")

    def waiting(self):
        return list(self.table.record.waiting)[-1]


def picture(colour):
    file = BytesIO()
    Image.new("RGB", (24, 16), colour).save(file, "PNG")
    return file.getvalue()


def seats_and_talk(e):
    gm, ann, ben = e.gm, e.ann, e.ben
    e.do("retitle", title="MARK-title")
    e.do("add_spectator")
    e.by(ann, "rename", name="MARK-Anne")
    cy = gm.invite("MARK-Cy")
    e.by(cy, "take_ready", ready=READY[e.game][2])
    c = ids(e.state, False)[-1]
    e.do("hand_over_character", who=c, seat=ben.id)
    e.do("remove_seat", seat=cy.id)
    e.do("remove", who=c)
    e.do("bring_back", who=c)
    e.do("remove", who=c)
    e.do("hand_over_table", seat=ann.id)
    e.by(ann, "say", words="S1D6 MARK-while-leading")
    e.by(ann, "hand_over_table", seat=gm.id)
    e.do("renew_link", seat="invitation")
    e.do("close_invitation")
    for seat, words in ((gm, "MARK-gm-notes"), (ann, "MARK-ann-notes\n<b>二行目</b>")):
        e.by(seat, "save_notes", notes=words)
    e.by(ann, "say", words="MARK-talk <i>&amp; {braces}</i> こんにちは")
    e.by(ann, "say", words="MARK-whisper", to=[ben.id])
    e.by(gm, "say", words="MARK-gm-whisper", to=[ann.id])
    e.by(ben, "say", words="2D6+3>=10 MARK-open")
    e.by(ben, "say", words="3D6 MARK-blind", blind=True)
    e.by(ann, "say", words="S2D10 MARK-secret")
    e.do("show", entry=e.by(gm, "say", words="S1D100 MARK-shown"))
    for words in ("x2 4B6>=4", "choice[MARK-left,MARK-right]", "D66", "C(3*4)", *["KA13[11]"] * (e.game == "kult")):
        e.by(ann, "say", words=words)
    for name in ("MARK-weather", "MARK-dropped"):
        e.do("keep_random_table", source=f"{name}\n1D2\n1:MARK-rain\n2:MARK-fog")
    e.by(gm, "say", words="MARK-weather")
    e.do("drop_random_table", name="MARK-dropped")
    e.by(ben, "pause")
    e.do("resume")
    e.do("archive", archived=True)
    e.do("archive", archived=False)


def preparations(e):
    for name in ("all", "some", "nobody", "taken", "dropped"):
        handout = e.do("add_handout", title=f"MARK-to-{name}", words="MARK-first-draft")
        e.do("edit_handout", handout=handout, words=f"MARK-words-{name}")
        if name in ("some", "nobody"):
            e.upload(e.gm, "handout", picture("red"), handout=handout)
        if name != "nobody":
            e.do("give_handout", handout=handout, **{"seats": [e.ann.id]} if name == "some" else {"everyone": True})
        if name in ("taken", "dropped"):
            e.do("take_back_handout" if name == "taken" else "drop_handout", handout=handout)
    e.do("drop_encounter", encounter=e.do("save_encounter"))
    encounter = e.do("save_encounter", foes=[{"foe": FOE[e.game]}])
    e.do("name_encounter", encounter=encounter, name="MARK-ambush")
    e.do("add_to_encounter", encounter=encounter, foe=next(iter(e.state.pack.foes)))
    e.do("change_encounter", encounter=encounter, place=0, count=3, hidden=True)
    e.do("set_scene", title={"en": "MARK-mill", "ja": "MARK-水車小屋"}, words="MARK-old", gm_note="MARK-gm-note")
    e.do("edit_scene", words="MARK-scene-words")
    e.upload(e.gm, "scene", picture("blue"))
    e.upload(e.ann, "portrait", picture("green"), who=e.a)
    e.upload(e.gm, "sheet", (FILES / f"{e.game}-sheet.toml").read_bytes())
    e.by(e.ann, "suggest_draft")
    e.by(e.ann, "save_draft", draft={"name": "MARK-draft"})
    e.do("put_entries", entries={"foes": {"kept": foe_entry(e, "MARK-kept-foe")}})
    e.do("save_entry", section="items", form={"name": {"en": "MARK-thing", "ja": "MARK-もの"}})
    e.do("show_odds", shown=False)


def foe_entry(e, name):
    return {**e.state.pack.foes[FOE[e.game]].model_dump(mode="json"), "name": name}


def rolls(e):
    a, b = e.a, e.b
    e.do("modify", who=a, value=2, reason="MARK-rope")
    entry = e.send(e.ann, *check(e.game, a, reason="MARK-climb"))
    e.do("amend", entry=entry, modifier=-1, reason="MARK-forgotten")
    entry = e.send(e.ben, *check(e.game, b, secrecy="private"))
    e.do("amend", entry=entry, instead=check(e.game, b, secrecy="private", reason="MARK-instead")[0])
    entry = e.send(e.ben, *check(e.game, b))
    e.by(e.gm, "amend", entry=entry, faces={"0": [1, 1] if e.game == "fantasy" else [20]})
    e.do("show", entry=e.send(e.ann, *check(e.game, a, secrecy="blind")))
    e.send(e.gm, {**ASK[e.game], "who": [a, b], "secrecy": "blind"})
    e.by(e.ann, "answer", who=a)
    e.do("drop_checks" if e.game == "fantasy" else "withdraw_checks")
    e.do("allow_real_dice", allowed=False)
    e.do("allow_real_dice", allowed=True)
    e.by(e.ben, "use_own_dice", own=True)
    command, faces = check(e.game, b)
    e.send(e.ben, command)
    e.by(e.ben, "enter_faces", waiting=e.waiting(), faces=faces)
    e.by(e.ben, "say", words="2D6")
    e.by(e.ben, "cancel_roll", waiting=e.waiting())
    e.by(e.ben, "use_own_dice", own=False)
    e.do("undo")
    e.do("redo")


def fantasy_rules(e):
    a, b, do = e.a, e.b, e.do
    do("take_random")
    e.by(e.ann, "name_fighter", who=a, name="MARK-hero")
    e.by(e.ann, "write_notes", who=a, notes="MARK-sheet-notes")
    do("set_options", spell_tn=13, initiative_each_turn=False)
    do("award", who=[a, b], experience=2000, gold=50.5, items=["short_bow"])
    do("level_up", who=a, level=2, ability="STR")
    do("buy", who=a, item="potion", count=3)
    do("sell", who=a, item="potion")
    do("give", who=a, to=b, item="potion", gold=1.5)
    do("set_item", who=a, item="longsword", count=2)
    do("equip", who=a, item="short_bow")
    do("stow", who=a, item="short_bow")
    do("equip", who=a, item="longsword")
    do("set_numbers", who=a, abilities={"LIF": 12}, gold=7.25)
    do("set_condition", who=b, wound="light", poisoned=True)
    do("use_item", who=a, item="potion", target=b)
    do("pass_time", hours=1)
    do("set_condition", who=b, wound="none", poisoned=False)
    do("set_item", who=a, item="blanket", count=0)
    do("set_condition", who=a, wound="serious")
    do("sleep", place="camp")
    do("muster", foes=[{"foe": "goblin", "count": 3}])
    e.by(e.ann, "declare_row", who=a, row="front")
    do("next_turn")
    do("add_foe", foe="zombie", hidden=True)
    do("improvise", name="MARK-foe", life=20, traits=["poisonous"])
    do("show_foes", who=[e.foes[3]])
    do("retune", foe=e.foes[0], more=1)
    do("reorder", who=a, earlier=False)
    do("give_turn", who=a)
    do("attack", who=a, target=e.foes[0], faces=[6, 5])
    do("sweep", who=e.foes[3], targets=[a, b])
    do("gang_up", who=e.foes[1])
    do("cast", who=b, spell=e.state.fighter(b).spells[0], targets=[e.foes[3]])
    do("change_row", who=b, row="back")
    do("wait", who=a)
    do("act_freely", who=a, what="MARK-shout")
    do("skip_turn", who=e.state.actor().id)
    do("reveal_foes")
    do("withdraw", who=e.foes[1], how="panicked")
    do("rejoin", who=e.foes[1])
    do("close_ranks")
    do("flee", who=b)
    do("surrender", who=e.foes[2])
    do("save_encounter", from_play=True)
    do("end_fight", result="victory")
    do("award", experience=30, for_foes=True)
    for who in (a, b):
        do("set_condition", who=who, wound="fatal")
        do("pass_time", hours=24)
        do("confirm_death", who=who, spared=True)
        do("set_condition", who=who, wound="none", poisoned=False)


def kult_rules(e):
    a, b, do, pack = e.a, e.b, e.do, e.state.pack
    e.by(e.ann, "write", who=a, page="notes", words="MARK-sheet-notes")
    e.by(e.ann, "write", who=a, page=next(iter(e.state.get(a).past.secrets)), words="MARK-dark-secret")
    do("set_option", option="waive_lists", on=True)
    do("adjust", who=a, name="MARK-hero", abilities={"CON": 16}, skills={"dodge": 12})
    do("set_past", who=b, section="advantages", key="empathy", points=15)
    do("gain", who=a, gear="knife")
    do("draw", who=a, weapon="knife")
    do("gain", who=a, gear=list(pack.armour)[1])
    do("wear", who=a, armour=list(pack.armour)[1])
    do("gain", who=b, gear="knife")
    do("discard", who=b, gear="knife")
    do("ask_check", who=[b], terror=True, reason="MARK-horror")
    e.by(e.ben, "answer", who=b)
    do("harm", who=a, damage=6, save="melee", cause="MARK-fall")
    do("wound", who=b, grade="serious")
    do("first_aid", who=a, patient=b)
    do("pass_time", days=60)
    do("add_foes", foes=[{"foe": "thug", "count": 3}])
    do("improvise", name="MARK-foe", attack=12, hidden=True)
    do("start_fight")
    do("show_foes", foes=[e.foes[3]])
    do("hide_foe", who=e.foes[2])
    do("retune", foe=e.foes[0], more=1)
    do("reorder", who=a, earlier=False)
    do("place_action", who=a, source=1, phase=2)
    do("give_turn", who=a)
    do("attack", who=a, targets=[e.foes[0]], faces=[2])
    while e.state.fight.blows:
        do("defend", who=e.foes[0], defence="dodge")
    do("defend_alone", who=b)
    do("group_attack", who=e.foes[1], target=b)
    do("wait", who=a)
    do("deed", who=a, what="MARK-barricade", cost=2)
    do("flee", who=e.foes[1])
    do("save_encounter", from_play=True)
    do("end_fight")
    for who in (a, b):
        do("adjust", who=who, wounds={"scratch": 0, "light": 0, "serious": 0, "fatal": 0}, fainted=False)
    do("reveal", who=b)


def evening(site, game_id):
    """Nearly every command. It stops in a fight with a hidden foe, half-answered checks, a roll that waits for real
    dice, a Kult blow that waits for its defence, and two undone steps: a pack entry, and a foe made from it."""
    e = Evening(site.open(game_id))
    for part in (seats_and_talk, preparations, rolls, fantasy_rules if game_id == "fantasy" else kult_rules):
        part(e)
    e.fight({"foe": FOE[game_id], "count": 2}, {"foe": "kept", "hidden": True})
    e.do("reveal", who=e.foes[-2])
    e.do("give_turn", who=e.foes[-3])
    e.send(e.gm, attack(game_id, e.foes[-3], e.a), [3, 2] if game_id == "fantasy" else [2], overrule=True)
    assert game_id == "fantasy" or e.state.fight.blows
    e.send(e.gm, {**ASK[game_id], "who": [e.a, e.b], "reason": "MARK-listen"})
    e.by(e.ann, "answer", who=e.a)
    e.do("modify", who=e.b, value=-3, reason="MARK-dark")
    e.do("put_entries", entries={"foes": {"undone": foe_entry(e, "MARK-undone-foe")}})
    e.send(e.gm, e.table.game.muster(e.state.pack, [{"foe": "undone"}]), overrule=True)
    e.do("undo")
    e.do("undo")
    e.by(e.ben, "use_own_dice", own=True)
    e.by(e.ben, "answer", who=e.b)
    e.send(e.ann, {"type": "say", "words": "S2D6 MARK-by-hand"}, by_hand=True)
    assert len(e.table.record.waiting) == 2 and any(one.hidden for one in e.state.figures())
    return e.gm, e.sent


def death(site, game_id):
    """Random play, a fight that plays by itself, one death that was confirmed and one that waits for it."""
    e = Evening(site.open(game_id, "ja"))
    e.do("take_ready", ready=READY[game_id][2])
    e.fight({"foe": FOE[game_id]})
    e.do("automate")
    e.wander(25, seed=3)
    for ready in READY[game_id][3:]:
        e.do("take_ready", ready=ready)
    for who in ids(e.state, False)[-2:]:
        if game_id == "fantasy":
            e.do("set_condition", who=who, wound="fatal")
        else:
            e.do("wound", who=who, grade="fatal")
            e.do("wound", who=who, grade="fatal")
    if game_id == "fantasy":
        e.do("pass_time", hours=24)
    e.do("confirm_death", who=ids(e.state, False)[-2])
    assert e.state.dying if game_id == "fantasy" else e.state.deaths
    return e.gm, e.sent


def crossing(game_id):
    ford = {
        "title": "MARK-ford",
        "words": "MARK-ford-words",
        "gm_note": "MARK-ford-note",
        "choices": [
            {"label": "MARK-wade", "check": CROSSING[game_id], "everyone": True, "success": "bank", "failure": "bank"}
        ],
    }
    bank = {"title": "MARK-bank", "words": "MARK-not-reached", "ending": True}
    return {"title": "MARK-crossing", "scenes": {"ford": ford, "bank": bank}}


def decide(e, option="0", **more):
    e.do("decide", step=e.story.step, scene=e.story.scene_id, option=option, **more)


def scripted(site, game_id):
    """A GM runs a bundled adventure, closes it, and opens a second, whose check one player has yet to answer."""
    e = Evening(site.open(game_id))
    e.do("open_adventure", adventure=BUNDLED[game_id])
    e.do("add_companion", ready=READY[game_id][3])
    e.do("begin_adventure")
    decide(e)
    e.do("hand_out", handout=next(key for key in e.story.adventure.handouts if key not in e.story.handouts))
    e.do("step_aside", aside=True)
    e.do("step_aside", aside=False)
    e.do("jump", scene=next(key for key, scene in e.story.adventure.scenes.items() if scene.private))
    e.do("close_adventure")
    e.do("open_adventure", script=crossing(game_id))
    e.do("begin_adventure")
    decide(e)
    e.by(e.ann, "answer", who=e.a)
    assert e.story.stage == "checking"
    return e.gm, e.sent


def narrated(site, game_id):
    """No GM. The party has been through a fight, and one of two votes is in."""
    e = Evening(site.adventure("first_errand" if game_id == "fantasy" else BUNDLED[game_id]))
    e.by(e.gm, "add_companion", ready=READY[game_id][3])
    e.by(e.gm, "begin_adventure")
    chance, fought = random.Random(1), False
    while not (fought and e.story.stage == "choosing"):
        assert len(e.sent) < 200 and e.story.stage != "ended", (game_id, e.story.stage, e.sent[-3:])
        fought |= e.story.stage == "fighting"
        if options := e.story.options(e.state):
            fights = [key for key in options if e.story.stage == "choosing" and e.story.scene.choices[int(key)].fight]
            vote = {"step": e.story.step, "scene": e.story.scene_id, "option": (fights or [chance.choice(options)])[0]}
            e.by(e.ann, "vote", **vote)
            e.by(e.ben, "vote", **vote)
            continue
        awaited = [seat for seat, who in ((e.ann, e.a), (e.ben, e.b)) if who in e.state.awaited()]
        offers = [(seat, offer) for seat in (*awaited, e.gm) for offer in seat.offers()]
        seat, offer = next((seat, offer) for seat, offer in offers if not offer["refusal"]["en"])
        e.send(seat, offer["command"], at=offer["at"])
    e.by(e.ann, "vote", step=e.story.step, option=e.story.options(e.state)[0])
    return e.gm, e.sent


TABLES = {"evening": evening, "death": death, "scripted": scripted, "narrated": narrated}
