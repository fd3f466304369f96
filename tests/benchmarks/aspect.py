"""How often the aspect partner that a Russian model offers is right, on two model-labelled lists.

Usage: python tests/benchmarks/aspect.py [MODEL]

The constants were chosen on the first list; the second showed four missing rules.
Each verb of a pair is asked about; any of those after a slash is right.
"""

import sys

from framekit.model.kin import aspect_partner
from framekit.model.model import Model

LISTS = {
    "development": """
        писать написать, делать сделать, бросать бросить, открывать открыть, резать разрезать/отрезать/порезать,
        качать качнуть/покачать, прятать спрятать, тянуть потянуть, толкать толкнуть, ломать сломать, рвать порвать,
        поднимать поднять, собирать собрать, умирать умереть, приходить прийти, выносить вынести, отвечать ответить,
        спрашивать спросить, строить построить, терять потерять, кричать крикнуть/закричать, прыгать прыгнуть,
        закрываться закрыться, наливать налить, зажигать зажечь, тонуть утонуть/потонуть, таять растаять,
        вращаться -, стоить -, очутиться -, зависеть -, хлынуть -""",
    "test": """
        читать прочитать/прочесть, видеть увидеть, давать дать, вставать встать, получать получить, решать решить,
        показывать показать, снимать снять, выбирать выбрать, запирать запереть, уходить уйти, приводить привести,
        встречать встретить, прощать простить, объяснять объяснить, будить разбудить, варить сварить,
        мыть вымыть/помыть, пить выпить, платить заплатить, гаснуть погаснуть, сохнуть высохнуть, мерзнуть замерзнуть,
        дрожать задрожать/дрогнуть, махать махнуть,
        стучать постучать/стукнуть, вытирать вытереть, разбивать разбить, прижимать прижать,
        наклоняться наклониться, опускаться опуститься, поворачивать повернуть, останавливаться остановиться,
        исчезать исчезнуть, помогать помочь, посылать послать, забывать забыть, касаться коснуться, краснеть покраснеть,
        пугать испугать/напугать, принадлежать -, отсутствовать -, грянуть -, ринуться -, обладать -""",
}


def score(model, listed):
    """Return how many verbs were asked about, how many offers were made, and the verbs that got the wrong answer."""
    asked = {}
    for verb, partners in map(str.split, listed.split(",")):
        asked[verb] = partners.split("/")
        if partners != "-" and "/" not in partners:
            asked[partners] = [verb]
    offers = {verb: (aspect_partner(model, verb) or "-").replace("ё", "е") for verb in asked}
    wrong = {verb: offer for verb, offer in offers.items() if offer not in asked[verb]}
    return len(asked), sum(offer != "-" for offer in offers.values()), wrong


if __name__ == "__main__":
    model = Model(sys.argv[1]) if sys.argv[1:] else Model.starter("ru")
    for name, listed in LISTS.items():
        asked, offered, wrong = score(model, listed)
        precision = 1 - sum(offer != "-" for offer in wrong.values()) / offered
        print(f"{name}: {asked - len(wrong)} of {asked} right; {precision:.2f} of {offered} offers right; {wrong}")
