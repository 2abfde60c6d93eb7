"""British and American spelling. The word data has both, and does not say which is which.

The rules and lists were written by a language model.
"""

import re

# From American spelling to British. They are applied in turn, as COLORIZE needs two.
_RULES = [
    (re.compile(american), british)
    for american, british in (
        (r"(?<=...)(?<![se])(?<!pr)(?<!ma)iz(?=e|ing|a[bt])", "is"),
        (r"(?<=l)yz", "ys"),
        (
            r"(arb|ard|arm|behavi|cand|clam|col|demean|endeav|fav|ferv|flav|harb|hon|hum|lab|neighb|^od|parl|ranc"
            r"|^rig|rum|savi|sav|splend|succ|tum|^val|vap|vig)or(?!ous|ar[iy]|at|ist|(?<=vapor)is|ific|ial|ado|ect|ea|et|io)",
            r"\1our",
        ),
        (
            r"(calib|cent|fib|^lit|^lust|meag|mit|^och|sab|scept|somb|spect|theat|(?:kilo|centi|milli)met)er(?=s?$)",
            r"\1re",
        ),
        (r"(cent|fib)er(?=ed$)", r"\1r"),
        (r"(cent|fib)er(?=piece|fold|glass)", r"\1re"),
        (
            r"(bev|canc|chann|chis|couns|^du|enam|^fu|funn|grov|jew|lab|lev|lib|marv|mod|pan|quarr|rav|riv|shov|snork"
            r"|swiv|tow|tunn|yod)el(?=(?:ed|ing|ers?|ors?|ous|ously|ists?)$)",
            r"\1ell",
        ),
        (r"(di|equ|initi|marsh|ped|riv|sign|spir|tot)al(?=(?:ed|ing)$)", r"\1all"),
        (r"^(enrol|fulfil|instil|distil|enthral|appal|instal(?=lment))l(?=s?$|ment)", r"\1"),
        (r"(skil|wil)lful", r"\1ful"),
        (r"(def|off|pret)ense(?=s?$|less)", r"\1ence"),
        (r"(anal|catal|dial|epil|monol|prol)og(?=s?$)", r"\1ogue"),
        (r"(an|leuk)emi", r"\1aemi"),
        (r"^(an)?esthe", r"\1aesthe"),
        (r"^hem(?=o|at)", "haem"),
        (r"(^p|orthop)edi(?=atr|cs?$)", r"\1aedi"),
        (r"^(gyn|arch|pal)e(?=colog|olog|ontolog|olith)", r"\1ae"),
        (r"^(?=estrogen|esophag|edema)", "o"),
        (r"rrhea", "rrhoea"),
        (r"^fet(?=us|al)", "foet"),
        (r"maneuver(?=ed|ing|ab)", "manoeuvr"),
        (r"maneuver", "manoeuvre"),
        (r"^(m|sm)ol(?=d|t(?!en))", r"\1oul"),
        (r"^coz(?=[yi])", "cos"),
        (r"^gray(?!ling)", "grey"),
        (r"plow", "plough"),
        (r"^skeptic", "sceptic"),
        (r"^sulf", "sulph"),
        (r"^pajama", "pyjama"),
        (r"^mustach", "moustach"),
        (r"^airplane", "aeroplane"),
        (r"^aluminum", "aluminium"),
        (r"^artifact", "artefact"),
        (r"^jewelry", "jewellery"),
        (r"^woolen", "woollen"),
        (r"^donut", "doughnut"),
        (r"^omelet(?=s?$)", "omelette"),
        (r"^ax$", "axe"),
        (r"^aging", "ageing"),
        (r"^(lik|liv|siz|sal)able", r"\1eable"),
        (r"^specialt", "specialit"),
        (r"^practic(?=ed|ing)", "practis"),
        (r"^worship(?=ed|ing|er)", "worshipp"),
    )
]
# Lemmas that no rule pairs: the other spelling is a word in both countries, or the other country has another word.
_AMERICAN = """
quarterback linebacker shortstop kinfolk
acclimate acknowledgment arugula ass backhoe behoove beltway blacktop blowhard busboy carom cellphone checkbook checker
checkered chili cilantro counterclockwise diaper drugstore eggplant faucet flashlight freeway gasoline goober gotten
junker ladybug license licorice mailman math mom mommy pacifier paycheck peddler program railroad rappel realtor
restroom rutabaga sidewalk sneaker sophomore stroller sulfur teepee thru tidbit vacationer wedgie whiskey zucchini
"""
_BRITISH = """
amongst aubergine behove cheque chequered chilli courgette draught gaol kerb learnt licence liquorice lorry maths metre
motorway mum nappy pedlar petrol practise programme pyjamas spelt spoilt storey titbit tonne tyre whilst
"""
AMERICAN, BRITISH = frozenset(_AMERICAN.split()), frozenset(_BRITISH.split())


def in_british(word: str) -> str:
    for american, british in _RULES:
        word = american.sub(british, word)
    return word
