from framekit.study import run_study

NOUNS = {"veitsi": "knife", "miekka": "sword", "kirves": "axe", "suru": "grief", "ilo": "joy", "viha": "anger"}
STUDY = """\
field = "sharp"

[languages.fi]
words = ["terävä"]
corpus = "fi.txt"
as_is = true
"""


def test_a_studys_dictionary_brings_the_lexicon_to_its_draft(tmp_path):
    def frames(study):
        (tmp_path / "study.toml").write_text(study, "utf-8")
        return {context.frame for context in run_study(tmp_path / "study.toml").results.items}

    text = " ".join(f"terävä {noun} x{at % 2} ." for at, noun in enumerate([*NOUNS] * 3))
    (tmp_path / "fi.txt").write_text(text, "utf-8")
    (tmp_path / "words.tsv").write_text("fi\ten\n" + "".join(f"{own}\t{word}\n" for own, word in NOUNS.items()))
    assert "terävä: blades" not in frames(STUDY)
    assert frames(STUDY + 'dictionaries = "words.tsv"\n') == {"terävä: blades", "terävä: feelings"}
