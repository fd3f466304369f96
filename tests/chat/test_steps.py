"""Frames, translations and whole studies with a chat model."""

from framekit import Chat, draft_questionnaire, read_questionnaire, regroup


def frames(questionnaire):
    return {item.noun: item.frame for item in questionnaire.members if not item.remark.startswith("proposed")}


def test_a_draft_is_regrouped_and_proposals_are_checked(cli, planted_model, tmp_path, answer):
    out = tmp_path / "q.tsv"
    command = ["questionnaire", "острый", "--model", planted_model.path, "--chat", tmp_path, "--all", "-o", out]
    cli(*command)
    answer(tmp_path)
    cli(*command)
    done = read_questionnaire(out)
    assert {name: (one.meaning, one.definition) for name, one in done.frames.items()} == {
        "edge": ("direct", "It cuts."),
        "shape": ("direct", "It tapers."),
        "feeling": ("figurative", "It is strong."),
    }
    assert [(one.frame, one.central) for one in done.members if one.noun == "ухо"] == [("idioms", False)]
    proposed = {
        one.text: one.remark.partition("; ")[2] for one in done.contexts if "proposed by Stand-in" in one.remark
    }
    assert proposed == {
        "острый меч": "not attested",
        "очень острый нож": "not attested as worded, though its word and noun are (6)",
    }


def test_a_cut_reply_leaves_the_draft_and_the_rest_join_its_frames(planted_model, tmp_path, answer):
    draft = draft_questionnaire(planted_model, "острый")
    regroup(draft, Chat(tmp_path))
    answer(tmp_path, lambda reply: reply[:-30])
    assert regroup(draft, Chat(tmp_path)) == draft
    (prompt,) = answer(tmp_path)
    assert '"known frames": {"F1": ["edge"' in prompt and prompt.count('"phrase": "остр') < 5
    assert frames(regroup(draft, Chat(tmp_path)))["нож"] == "edge"

    links = {"must_link": [["острый_нож", "острый нос"]], "cannot_link": [["острый_боль", "острый_тоска"]]}
    steered = frames(regroup(draft, Chat(tmp_path), **links))
    assert steered["нож"] == steered["нос"] and steered["боль"] != steered["тоска"]
    assert len({one.frame for one in regroup(draft, Chat(tmp_path), length=3).contexts}) == 3
