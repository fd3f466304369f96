"""The offline form, and the file that it saves."""

import json
from dataclasses import asdict
from typing import Any

from framekit.core.context import Context
from framekit.core.evidence import NO, YES
from framekit.errors import FramekitError
from framekit.files import StrPath, open_text
from framekit.speakers.interview import Interview
from framekit.speakers.sitting import DOUBT, FORMAT, FORMAT_VERSION, Reply, Sitting, check_version
from framekit.table.context_columns import pair_fields
from framekit.text import clean
from framekit.translation.types import digest

MAX_CHARACTERS = 20_000_000
_MARKS = {"yes": YES, "no": NO, "doubt": DOUBT}


def form_html(interview: Interview) -> str:
    """Return one page that needs no other file and no network."""
    import jinja2

    questions = [asdict(question) | {"context": _stored(question.context)} for question in interview.questions]
    # The key under which the browser keeps the answers. Rewording a form does not lose them.
    key = digest(interview.language, *sorted(question.context.id for question in interview.questions))
    form = {"format": FORMAT, "format_version": FORMAT_VERSION, "key": key, "language": interview.language}
    pages = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return pages.get_template("form.html").render(
        interview=interview, text=interview.wording, form=form | {"questions": questions, "text": interview.wording}
    )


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
        replies = [_reply(one) for one in content["replies"]]
        speaker, language, sitting, saved = (clean(content[key]) for key in ("speaker", "language", "sitting", "saved"))
        return Sitting(speaker, language, [clean(word) for word in content["words"]], replies, sitting, saved)
    except json.JSONDecodeError as error:
        raise FramekitError(
            f"The file is damaged or cut short ({error.msg}). Save it again from the form.",
            path=path,
            line=error.lineno,
        ) from error
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise FramekitError(f"The form did not save this ({error!r}). Save it again from there.", path=path) from error


def _reply(saved: dict[str, Any]) -> Reply:
    name, frame, meaning, phrase = (clean(saved["context"][key]) for key in ("name", "frame", "meaning", "phrase"))
    context = Context(name, frame, meaning, **pair_fields(phrase))
    marks = {clean(one["word"]): _MARKS[one["answer"]] for one in saved["answers"]}
    if not context.id or "" in marks:
        raise KeyError("an empty name")
    return Reply(context, marks, *(clean(saved[key]) for key in ("noun", "sentence", "comment")))


def _stored(context: Context) -> dict[str, str]:
    return {"name": context.id, "frame": context.frame, "meaning": context.meaning, "phrase": context.pair_name}
