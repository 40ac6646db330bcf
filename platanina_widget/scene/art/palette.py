"""The colors that shapes name."""

COLORS = {
    "paper": "#fffdf7",
    "edge": "#00000059",
    "line": "#2b2330",
    "skin": "#fbdcbc",
    "blush": "#f2a08f",
    "gold": "#f0b63a",
    "old_gold": "#b9852a",
    "coral": "#d3222f",
    "leaf": "#2f8a4f",
    "silver": "#dfe3ea",
    "peacock": "#1c56a8",
    "back": "#9b1c31",
    "back_shade": "#771226",
    "back_lace": "#f6dfb2",
    "felt": "#23704b",
    "hollow": "#00000021",
    "hollow_blue": "#0a2a6655",
    "gilt": "#f0b63a70",
    "rock": "#ffffff0f",
    "chalk": "#ffffff8c",
    "chalk_red": "#ffb9b4d0",
    "chalk_faint": "#ffffff38",
}

# "ink" prints the index and the pips; the rest dress the court.
SUIT_COLORS = {
    "C": {
        "ink": "#1b1b24",
        "robe": "#23704f",
        "trim": "#d3222f",
        "wash": "#e4efdc",
        "hair": "#7a4a26",
    },
    "D": {
        "ink": "#cc1429",
        "robe": "#e0662a",
        "trim": "#1c56a8",
        "wash": "#fdeccf",
        "hair": "#a8481f",
    },
    "H": {
        "ink": "#cc1429",
        "robe": "#c42037",
        "trim": "#23704f",
        "wash": "#fde3df",
        "hair": "#dfa23a",
    },
    "S": {
        "ink": "#1b1b24",
        "robe": "#27468c",
        "trim": "#d3222f",
        "wash": "#e0e8f6",
        "hair": "#3a3040",
    },
}

FOUR_COLOR_INKS = {"C": "#0a7a33", "D": "#1257cf"}
# Where the rules tell red from black, the red suits stay warm and the black ones dark.
TWO_TONE_INKS = {"C": "#123a8c", "D": "#d95700"}
