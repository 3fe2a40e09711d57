"""Generates commands of every common family, for the property tests and for the comparison with BCDice."""

import random

SIGNS = [">=", "<=", ">", "<", "=", "<>", "=>", "=<", "==", "!=", "=!"]

# Strung together at random, these come much nearer to a command than letters do.
PIECES = [
    *"""
    0 1 2 6 20 66 200 10000 99999999999999999999 2D6 3B6 2R6 2U6 D66 FC9 FA10>=13 FM9 KC12 KA13 [2,1,7] [6]
    """.split(),
    *"DBRUCFSXA+-*/()[],@?<>=! \n　ー−×≧ｄ６＋①罠ßİ²٣",
    *[">=", "KH", "KL", "DH", "DL", "MAX", "TY", "TZ", "choice", "rep", "{STR}", "{罰}", "天気", "1D2\n1:a\n2:"],
    "x3 ",
]


def constant(chance, depth=2):
    return expression(chance, depth, lambda: str(chance.randint(0, 12)))


def expression(chance, depth, leaf):
    def operand():
        signs = chance.choice(["", "", "", "", "", "", "-", "+", "--", "-+"])
        return signs + (f"({expression(chance, depth - 1, leaf)})" if depth and chance.random() < 0.2 else leaf())

    written = operand()
    for _ in range(chance.choice([0, 0, 1, 1, 2, 3])):
        sign = chance.choice("+++--*/")
        written += sign + operand() + (chance.choice(["", "", "U", "C", "R", "F"]) if sign == "/" else "")
    return written


def term(chance, most):
    number = chance.randint(1, most)
    return str(number) if chance.random() < 0.9 else f"({number + 2}-{chance.choice(['2', '3/2U', '4/2'])})"


def dice(chance, most=6, sides=(2, 3, 4, 6, 6, 8, 10, 20, 66, 100)):
    keep = chance.choice(["KH", "KL", "DH", "DL"]) + chance.choice(["", "0", "1", "2", term(chance, 4)])
    keep = chance.choice(["", "", "", "", keep, keep, "MAX", "MIN"])
    kind = chance.choice(sides)
    return chance.choice([f"{term(chance, most)}D{kind}"] * 6 + [f"{term(chance, most)}D", f"D{kind}"]) + keep


def compared(chance):
    return chance.choice(["", chance.choice(SIGNS) + chance.choice([str(chance.randint(0, 9)), constant(chance, 1)])])


def pools(chance, letter):
    return "+".join(f"{term(chance, 5)}{letter}{term(chance, 10)}" for _ in range(chance.choice([1, 1, 2, 3])))


def total(chance):
    written = expression(chance, 2, lambda: dice(chance) if chance.random() < 0.6 else str(chance.randint(0, 12)))
    return written + chance.choice([compared(chance)] * 9 + [">=?"])


def reroll(chance):
    again = chance.choice(["", "", *SIGNS[:6]]) + term(chance, 8)
    ending = compared(chance)
    return pools(chance, "R") + chance.choice([ending, f"[{again}]{ending}", f"{ending}@{again}"])


def open_ended(chance):
    threshold = term(chance, 10)
    ending = chance.choice(["", chance.choice("+-") + constant(chance, 1)]) + compared(chance)
    return pools(chance, "U") + chance.choice([f"[{threshold}]{ending}", f"{ending}@{threshold}"])


def choice(chance):
    items = chance.sample(["a", "B", "剣", "x y", "3", "A-C", "", " z "], chance.randint(1, 5))
    items = chance.choice([items, ["q()", "r[]", *items], ["A-F"], ["2-11"], ["f-c"]])
    listed = chance.choice([f"[{','.join(items)}]", f"({','.join(items)})", " " + " ".join(" ".join(items).split())])
    return f"choice{chance.choice(['', '', '1', '2', '3'])}{listed}"


FAMILIES = [
    *[total] * 6,
    lambda chance: pools(chance, "B") + compared(chance),
    reroll,
    open_ended,
    lambda chance: f"{term(chance, 9)}T{chance.choice('YZ')}{term(chance, 22)}",
    lambda chance: "D66" + chance.choice(["", *"ASDN"]),
    lambda chance: "C" + chance.choice(["({})", "{}"]).format(constant(chance)),
    choice,
]


def command(chance):
    written = chance.choice(FAMILIES)(chance)
    if chance.random() < 0.1:
        # One slip of the finger, which must be refused or understood just as BCDice does.
        place = chance.randrange(len(written))
        written = written[:place] + chance.choice(["", *"+-*/()[]@=DBRUK1"]) + written[place + chance.randint(0, 1) :]
    written = chance.choice([""] * 12 + ["S", "S", "x2 ", "rep3 S", "Srepeat2 "]) + written
    return (written.lower() if chance.random() < 0.3 else written) + chance.choice(["", "", "", " 攻撃", " to hit"])


def commands(count, seed):
    chance = random.Random(seed)
    return [command(chance) for _ in range(count)]
