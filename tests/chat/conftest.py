"""A stand-in for a chat model: it reads a prompt as a script would, and knows a few model-labelled facts."""

import json
import re

import pytest

FITS = {
    "tall": ("height", "tower"),
    "deep": ("well",),
    "rubio": ("girl",),
    "amarillo": ("lemon",),
    "märg": ("cloth", "hair", "road"),
    "niiske": ("air", "cellar"),
    "острый": ("нож", "нос", "боль"),
}
FRAMES = {
    "F1 | edge | direct | It cuts.": "нож сабля лезвие топор suitcase parcel",
    "F2 | shape | direct | It tapers.": "нос подбородок скула blue green",
    "F3 | feeling | figurative | It is strong.": "боль тоска горе обида",
}


def grade(word, situation):
    return 6 if "cellar" in situation else 9 * any(noun in situation for noun in FITS.get(word, ()))


def lines_for(heading, question):
    words = heading.get("words", ["märg", "niiske"])
    if question == {"ask": "words"}:
        return [", ".join(words)]
    if question == {"ask": "frames"}:
        return ["none"] if "known frames" in heading else list(FRAMES)
    if question == {"ask": "missing"}:
        return ["F1 | frame | острый | меч | острый меч", "F1 | pair | острый | нож | очень острый нож"]
    if "phrase" in question:
        return [next((frame[:2] for frame, own in FRAMES.items() if question["phrase"].split()[-1] in own), "idiom")]
    if "sentence" in question:
        return ["no" if re.search("plan|mustard|нос", question["sentence"]) else "yes"]
    noun = question.get("noun") or question["situation"].split()[-1] + "u"
    return [f"{noun} | " + ", ".join(f"{word}={grade(word, question['situation'])}" for word in words)]


def reply_to(prompt):
    lines, heading = ["model: Stand-in 1"], {}
    for name, data in re.findall(r"^(##|[a-z]{4}\d+) (\{.*)$", prompt, re.MULTILINE):
        if name == "##":
            heading = json.loads(data)
        else:
            lines += [f"{name}: {line}" for line in lines_for(heading, json.loads(data))]
    return "\n".join([*lines, "END"])


@pytest.fixture(scope="session")
def model_reply():
    return reply_to


@pytest.fixture(scope="session")
def answer():
    """Answer the folder's open prompts, perhaps spoiling each reply, and return their texts."""

    def run(folder, spoil=lambda reply: reply):
        asked = []
        for path in sorted(folder.glob("*.prompt.txt")):
            if not (reply := path.with_name(path.name.replace("prompt", "reply"))).exists():
                asked.append(path.read_text("utf-8"))
                reply.write_text(spoil(reply_to(asked[-1])), "utf-8")
        return asked

    return run


@pytest.fixture
def wet(tmp_path):
    rows = [("cloth", "soaked"), ("hair", "soaked"), ("road", "surface"), ("air", "humid"), ("cellar", "humid")]
    path = tmp_path / "wet.tsv"
    text = "".join(f"wet\t{noun}\twet {noun}\t{frame}\ten\n" for noun, frame in rows)
    path.write_text("predicate\tnoun\tphrase\tframe\tlanguage\n" + text, "utf-8")
    return path
