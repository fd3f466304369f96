import pytest

import framekit
from framekit import Argument, Context, Evidence, FramekitError, Lexeme, Model, Questionnaire, fill, read_table


class Agreeable:
    def judge(self, inquiry):
        self.inquiry = inquiry
        return [(inquiry.lexemes[0], question.context.id, Evidence(True)) for question in inquiry.questions]


def test_a_judge_needs_no_corpus_and_no_translation():
    stone = Context.of("гладкий", Argument("камень"), language="ru")
    asked, judge = Questionnaire((stone, Context("s2", text="лёд, на котором скользят"))), Agreeable()
    table = fill(asked, judges=[judge], language="Estonian", words=["libe", "sile"])
    assert table.lexemes == (Lexeme("Estonian", "libe"), Lexeme("Estonian", "sile"))
    assert str(table.answers().tolist()) == "[[1.0, 1.0], [nan, nan]]"
    assert (judge.inquiry.language, [question.noun for question in judge.inquiry.questions]) == ("et", ["", ""])
    assert table.contexts == (stone, Context("s2", text="лёд, на котором скользят"))
    with pytest.raises(FramekitError, match="--word"):
        fill(asked, judges=[judge], language="Estonian")


def test_fill_is_also_a_name_of_translation():
    assert framekit.translation.fill is fill


def test_the_bare_pair_does_not_answer_a_narrower_context(cli, tmp_path):
    rows = [
        "id,text,predicate,noun",
        "bare,The grass was wet.,wet,grass",
        "little,slightly wet grass,wet,grass",
        "much,soaked grass,wet,grass",
        "not,grass that is not wet,wet,grass",
        "free,a dog after a swim,,",
    ]
    (tmp_path / "q.csv").write_text("\n".join(rows), encoding="utf-8")
    cli("fill", tmp_path / "q.csv", "--lang", "en", "--word", "wet", "--word", "dry", "-o", tmp_path / "t.tsv")
    table = read_table(tmp_path / "t.tsv")
    assert [f"{one.id},{one.text}" for one in table.contexts] == [row.rsplit(",", 2)[0] for row in rows[1:]]
    cells = [table.cell(Lexeme("English", "wet"), one.id) for one in table.contexts]
    assert [(cell.answer, cell.guess) for cell in cells] == [(True, None), *[(None, True)] * 3, (None, None)]
    assert "only wording" in cells[-1].comment


def test_further_arguments_keep_contexts_apart():
    stone = Argument("камень", "subject")
    goals = [Argument("асфальт", "oblique", "на"), Argument("вода", "oblique", "в")]
    asked = Questionnaire(tuple(Context.of("упасть", stone, goal, language="ru") for goal in goals))
    assert str(fill(asked, Model.starter("ru")).answers().tolist()) == "[[nan, nan]]"
