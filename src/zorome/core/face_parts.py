"""What a drawn face is made of, by the names that files use. `zorome/art/drawing.py` draws each."""

from zorome.core.text import Text

HAIR = {
    "short": Text("Short", "ショート"),
    "tousled": Text("Tousled", "無造作"),
    "neat": Text("Neat", "七三"),
    "swept": Text("Swept", "はね髪"),
    "cropped": Text("Cropped", "短髪"),
    "parted": Text("Parted", "センター分け"),
    "curly": Text("Curly", "くせ毛"),
    "coiled": Text("Coiled", "巻き毛"),
    "wild": Text("Wild", "ぼさぼさ"),
    "mohawk": Text("Mohawk", "モヒカン"),
    "shaved": Text("Shaved", "坊主"),
    "balding": Text("Balding", "薄毛"),
    "bob": Text("Bob", "ボブ"),
    "medium": Text("Medium", "ミディアム"),
    "straight": Text("Straight", "ぱっつん"),
    "sleek": Text("Sleek", "ストレート"),
    "long": Text("Long", "ロング"),
    "wavy": Text("Wavy", "ウェーブ"),
    "soft": Text("Soft", "ゆるふわ"),
    "bushy": Text("Bushy", "カーリー"),
    "ponytail": Text("Ponytail", "ポニーテール"),
    "tied": Text("Tied", "ひとつ結び"),
    "braids": Text("Braids", "おさげ"),
    "bun": Text("Bun", "おだんご"),
}

HAIR_COLOURS = {
    "black": Text("Black", "黒"),
    "brown": Text("Brown", "こげ茶"),
    "chestnut": Text("Chestnut", "栗色"),
    "copper": Text("Copper", "赤茶"),
    "red": Text("Red", "赤"),
    "blond": Text("Blond", "金"),
    "grey": Text("Grey", "灰色"),
    "white": Text("White", "白"),
    "blue": Text("Blue", "紺"),
    "violet": Text("Violet", "紫"),
}

SKINS = {
    "pale": Text("Pale", "色白"),
    "fair": Text("Fair", "明るめ"),
    "warm": Text("Warm", "ふつう"),
    "tan": Text("Tan", "小麦色"),
    "brown": Text("Brown", "褐色"),
    "dark": Text("Dark", "濃い褐色"),
}

SHAPES = {
    "oval": Text("Oval", "卵形"),
    "round": Text("Round", "丸顔"),
    "square": Text("Square", "角ばった顔"),
    "long": Text("Long", "面長"),
}

LOOKS = {
    "bright": Text("Bright", "明るい"),
    "gentle": Text("Gentle", "おだやか"),
    "bold": Text("Bold", "勝ち気"),
    "curious": Text("Curious", "好奇心"),
    "poised": Text("Poised", "上品"),
    "shy": Text("Shy", "内気"),
    "sly": Text("Sly", "不敵"),
    "cool": Text("Cool", "クール"),
    "stern": Text("Stern", "まじめ"),
    "kindly": Text("Kindly", "人がいい"),
    "weary": Text("Weary", "気だるい"),
    "asleep": Text("Asleep", "寝顔"),
}

GLASSES = {
    "none": Text("None", "なし"),
    "round": Text("Round", "丸めがね"),
    "square": Text("Square", "角めがね"),
    "reading": Text("Reading", "老眼鏡"),
    "dark": Text("Dark", "サングラス"),
}

BEARDS = {
    "none": Text("None", "なし"),
    "stubble": Text("Stubble", "無精ひげ"),
    "moustache": Text("Moustache", "口ひげ"),
    "full": Text("Full", "あごひげ"),
}

MARKS = {
    "none": Text("None", "なし"),
    "freckles": Text("Freckles", "そばかす"),
    "earring": Text("Earring", "ピアス"),
    "flowers": Text("Flowers", "花飾り"),
    "wrinkles": Text("Wrinkles", "しわ"),
    "scar": Text("Scar", "傷あと"),
    "eyepatch": Text("Eyepatch", "眼帯"),
    "pointed_ears": Text("Pointed ears", "とがった耳"),
}

HATS = {
    "none": Text("None", "なし"),
    "kerchief": Text("Kerchief", "バンダナ"),
    "brimmed_hat": Text("Brimmed hat", "中折れ帽"),
    "peaked_cap": Text("Peaked cap", "制帽"),
    "pointed_hat": Text("Pointed hat", "とんがり帽子"),
    "helmet": Text("Helmet", "兜"),
    "crown": Text("Crown", "王冠"),
}

FANTASY_GARMENTS = {
    "tunic": Text("Tunic", "チュニック"),
    "cloak": Text("Cloak", "マント"),
    "leather": Text("Leather", "革鎧"),
    "armour": Text("Armour", "金属鎧"),
    "robe": Text("Robe", "ローブ"),
    "vestments": Text("Vestments", "法衣"),
    "apron": Text("Apron", "エプロン"),
    "gown": Text("Gown", "ドレス"),
}

MODERN_GARMENTS = {
    "coat": Text("Coat", "コート"),
    "jacket": Text("Jacket", "ジャケット"),
    "shirt": Text("Shirt", "シャツ"),
    "jumper": Text("Jumper", "セーター"),
    "hoodie": Text("Hoodie", "パーカー"),
    "suit": Text("Suit", "スーツ"),
    "white_coat": Text("White coat", "白衣"),
    "uniform": Text("Uniform", "制服"),
    "kimono": Text("Kimono", "着物"),
}

COLOURS = {
    "teal": Text("Teal", "青緑"),
    "green": Text("Green", "緑"),
    "blue": Text("Blue", "青"),
    "navy": Text("Navy", "紺"),
    "violet": Text("Violet", "紫"),
    "wine": Text("Wine", "えんじ"),
    "red": Text("Red", "赤"),
    "ochre": Text("Ochre", "からし色"),
    "brown": Text("Brown", "茶"),
    "black": Text("Black", "黒"),
    "grey": Text("Grey", "灰色"),
    "white": Text("White", "白"),
}

# By the field of `Face` that holds each.
PARTS = {
    "hair": HAIR,
    "hair_colour": HAIR_COLOURS,
    "skin": SKINS,
    "shape": SHAPES,
    "look": LOOKS,
    "glasses": GLASSES,
    "beard": BEARDS,
    "mark": MARKS,
    "hat": HATS,
    "garment": FANTASY_GARMENTS | MODERN_GARMENTS,
    "colour": COLOURS,
}
