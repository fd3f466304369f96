"""The offline form, and the file that it saves.

That file is JSON with ``format``, ``format_version``, ``language``, ``speaker``, ``sitting``, ``saved``, ``words`` and
``replies``. A reply has a ``context`` (a questionnaire's columns), a ``noun``, a ``sentence``, a ``comment``, their
``times``, and ``answers``. Each answer has a ``word``, a ``time`` and an ``answer``: ``yes``, ``no``, ``doubt``, or
empty if it was taken back. It is ``ambiguous`` if its question stood for several frames.
"""

import json
from functools import cache
from typing import TYPE_CHECKING, Any

from framekit.core.evidence import NO, YES
from framekit.errors import FramekitError
from framekit.files import StrPath, open_text
from framekit.speakers.interview import Interview
from framekit.speakers.sitting import (
    AMBIGUOUS_YES,
    DOUBT,
    FORMAT,
    FORMAT_VERSION,
    TEXTS,
    Reply,
    Sitting,
    check_version,
    read_context,
    stored_target,
)
from framekit.speakers.wording import SEPARATORS, is_right_to_left
from framekit.text import tidy

if TYPE_CHECKING:
    from jinja2 import Template

MAX_CHARACTERS = 20_000_000
_MARKS = {"yes": YES, "no": NO, "doubt": DOUBT, "": None}


def form_html(interview: Interview) -> str:
    """Return one page that needs no other file and no network."""
    text = interview.wording
    questions = [
        vars(one) | {"targets": list(map(stored_target, one.targets)), "right_to_left": is_right_to_left(one.prompt)}
        for one in interview.questions
    ]
    form = {"format": FORMAT, "format_version": FORMAT_VERSION, "language": interview.language, "text": text}
    return _template().render(
        interview=interview,
        text=text,
        direction="rtl" if is_right_to_left(text["task"]) else "ltr",
        form=form | {"questions": questions, "separators": SEPARATORS},
    )


@cache
def _template() -> "Template":
    from framekit.files.templates import environment

    pages = environment("framekit.speakers")
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return pages.get_template("form.html")


def read_saved(path: StrPath) -> Sitting | None:
    """Read a form's saved file, under any name. Return ``None`` for a file of another kind."""
    with open_text(path) as stream:
        text = stream.read(MAX_CHARACTERS + 1).lstrip()
    if text[:15].lower() == "<!doctype html>":
        raise FramekitError("This is a web page. Answers are in the .json file that the form saves.", path=path)
    if text and f'"{FORMAT}"' not in text:
        return None
    if len(text) > MAX_CHARACTERS:
        raise FramekitError(f"Saved answers are limited to {MAX_CHARACTERS:,} characters.", path=path)
    try:
        content = json.loads(text)
        check_version(content["format_version"], path)
        return _sitting(content, path)
    except json.JSONDecodeError as error:
        raise FramekitError(
            f"The file is damaged or cut short ({error.msg}). Save it again from the form.",
            path=path,
            line=error.lineno,
        ) from error
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise FramekitError(f"The form did not save this ({error!r}). Save it again from there.", path=path) from error


def _sitting(content: dict[str, Any], path: StrPath) -> Sitting:
    replies = []
    times: dict[tuple[str, str, str], str] = {}
    for saved in content["replies"]:
        context, marks = read_context(saved["context"], path), {}
        for one in saved["answers"]:
            word, mark = tidy(one["word"]), _MARKS[one["answer"]]
            marks[word] = AMBIGUOUS_YES if mark is YES and one.get("ambiguous") else mark
            times |= {(context.id, "word", word): tidy(one["time"])} if "time" in one else {}
        if not context.id or "" in marks:
            raise KeyError("an empty name")
        edited, given = saved.get("times", {}), tidy(saved.get("given_noun", saved["noun"]))
        times |= {(context.id, "text", key): tidy(time) for key, time in edited.items()}
        untouched = {"noun": given, "sentence": "", "comment": ""}
        texts = {key: tidy(saved[key]) for key in TEXTS if key in edited or tidy(saved[key]) != untouched[key]}
        replies.append(Reply(context, marks, texts, given))
    speaker, language, sitting, saved = (tidy(content[key]) for key in ("speaker", "language", "sitting", "saved"))
    return Sitting(speaker, language, list(map(tidy, content["words"])), replies, sitting, saved, times)
