"""Services that are asked over the network. Keys are read from the environment, and replies are kept only in memory."""

import os
import re
import time
from abc import abstractmethod
from functools import cached_property
from typing import Any

from framekit.core.language import is_written_like, tagged_language
from framekit.corpus.languages import get_language
from framekit.errors import FramekitError
from framekit.text import fold, lower
from framekit.translation.sources.base import NOUN, Direction, Sense, Source
from framekit.translation.sources.entries import tidy, word_class
from framekit.translation.sources.index import SENSE_DECAY

YANDEX_URL = "https://dictionary.yandex.net/api/v1/dicservice.json"
#: Yandex's terms ask for this beside its results.
YANDEX_CREDIT = "Powered by Yandex.Dictionary https://tech.yandex.com/dictionary/"
_TIMEOUT = 60
#: Seconds to wait before each new try, when a server says that it is asked too often.
_PAUSES = (1, 5, 20, 40)


class _Service(Source):
    key_variable: str
    #: What to do about each error code.
    advice: dict[int, str]

    def __init__(self, url: str) -> None:
        import requests

        self._url, self._session = url.rstrip("/"), requests.Session()
        self._key = os.environ.get(self.key_variable, "").strip()
        self._replies: dict[tuple[str, Direction], list[tuple[str, Sense]]] = {}

    @cached_property
    @abstractmethod
    def _directions(self) -> dict[Direction, Direction]:
        """The service's own codes for each direction."""

    def directions(self) -> list[Direction]:
        return list(self._directions)

    def senses(self, word: str, pos: str, direction: Direction) -> list[Sense]:
        if (word, direction) not in self._replies:
            try:
                self._replies[word, direction] = self._look_up(word, direction)
            except (KeyError, TypeError, AttributeError):
                raise self._strange() from None
        return [sense for own, sense in self._replies[word, direction] if not pos or own in (pos, "") if sense.words]

    @abstractmethod
    def _look_up(self, word: str, direction: Direction) -> list[tuple[str, Sense]]:
        """Return each of a word's senses with its part of speech."""

    def _ask(self, method: str, route: str, **body: Any) -> Any:
        import requests

        for pause in (*_PAUSES, None):
            try:
                # The key travels in the body, and no redirect may carry it elsewhere.
                response = self._session.request(
                    method, f"{self._url}/{route}", timeout=_TIMEOUT, allow_redirects=False, **body
                )
            except requests.RequestException as error:
                raise self._failure(
                    f"cannot be reached ({type(error).__name__}). Check the connection and the address, "
                    "which starts with http:// or https://."
                ) from None
            if response.status_code != 429 or pause is None:
                break
            time.sleep(pause)
        try:
            reply = response.json()
        except ValueError:
            reply = None
        fields = reply if isinstance(reply, dict) else {}
        # Yandex's HTTP status may differ from the code in its reply.
        code = fields["code"] if isinstance(fields.get("code"), int) else response.status_code
        if code != 200 or "error" in fields:
            said = fields.get("error") or fields.get("message") or response.reason
            raise self._failure(f"answered {code}: {said}. {self.advice.get(code, 'Check the address, or try later.')}")
        if reply is None:
            raise self._strange()
        return reply

    def _strange(self) -> FramekitError:
        return self._failure("gave a reply that cannot be read. Check the address.")

    def _failure(self, message: str) -> FramekitError:
        return FramekitError(f"{type(self).__name__} {message.replace(self._key, '[key]') if self._key else message}")


class Yandex(_Service):
    """The Yandex Dictionary API. Its key is in ``YANDEX_DICTIONARY_KEY``."""

    name = YANDEX_CREDIT
    key_variable = "YANDEX_DICTIONARY_KEY"

    def __init__(self, url: str | None = None) -> None:
        super().__init__(url or YANDEX_URL)
        if not self._key:
            raise FramekitError(f"Yandex needs a key. Put it in the environment variable {self.key_variable}.")
        self.advice = {
            401: f"Check the key in {self.key_variable}.",
            402: f"The key is blocked; put another in {self.key_variable}.",
            403: "The 10,000 requests of the day are used up. Try tomorrow, or leave out --yandex.",
            413: "A word of the questionnaire is too long.",
            501: "It does not translate between these languages; leave out --yandex.",
        }

    @cached_property
    def _directions(self) -> dict[Direction, Direction]:
        pairs = (str(pair).partition("-") for pair in self._ask("POST", "getLangs", data={"key": self._key}))
        return _by_language([(source, target) for source, _, target in pairs])

    def _look_up(self, word: str, direction: Direction) -> list[tuple[str, Sense]]:
        query = {"key": self._key, "lang": "-".join(self._directions[direction]), "text": word, "ui": "en"}
        senses = []
        for entry in self._ask("POST", "lookup", data=query)["def"]:
            for rank, sense in enumerate(entry["tr"]):
                words = filter(None, (tidy(found["text"]) for found in [sense, *sense.get("syn", ())]))
                senses.append((word_class(entry.get("pos", "")), Sense(tuple(words), SENSE_DECAY**rank)))
        return senses


class LibreTranslate(_Service):
    """A LibreTranslate server. If it wants a key, that is in ``LIBRETRANSLATE_API_KEY``."""

    name = "LibreTranslate"
    key_variable = "LIBRETRANSLATE_API_KEY"

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._alternatives = 3
        self.advice = {
            400: f"If it needs a key, put that in {self.key_variable}.",
            403: f"Check the key in {self.key_variable}.",
            429: "It limits requests; try later.",
            500: "See the server's log.",
        }

    @cached_property
    def _directions(self) -> dict[Direction, Direction]:
        try:
            languages = self._ask("GET", "languages")
            # Older servers list no targets, and translate between all of their languages.
            every = [one["code"] for one in languages]
            return _by_language([(one["code"], target) for one in languages for target in one.get("targets", every)])
        except (KeyError, TypeError, AttributeError):
            raise self._strange() from None

    def senses(self, word: str, pos: str, direction: Direction) -> list[Sense]:
        """The server copies the query's letter case, so a German noun gets its capital here."""
        senses = super().senses(word, pos, direction)
        if pos != NOUN or not get_language(direction[1]).capital_nouns:
            return senses
        parted = ((sense.words[0].rpartition(" "), sense.weight) for sense in senses)
        return [Sense((before + space + noun.capitalize(),), weight) for (before, space, noun), weight in parted]

    def _look_up(self, word: str, direction: Direction) -> list[tuple[str, Sense]]:
        reply = self._translate(word, *self._directions[direction])
        # A translator takes the word for a sentence: it may add a capital and a stop, or hand an unknown word back.
        texts = [reply["translatedText"], *(reply.get("alternatives") or ())]
        found = (lower(tidy(text.rstrip(".!。 ")), direction[1]) for text in texts)
        words = dict.fromkeys(w for w in found if w and (fold(w) != fold(word) or _is_word(w, direction[1])))
        return [("", Sense((word,), 0.8 * SENSE_DECAY**rank)) for rank, word in enumerate(words)]

    def _translate(self, word: str, source: str, target: str) -> Any:
        query = {"q": word, "source": source, "target": target, "format": "text"}
        query |= {"api_key": self._key} if self._key else {}
        while True:
            try:
                return self._ask("POST", "translate", json=query | {"alternatives": self._alternatives})
            except FramekitError as error:
                # The refusal may be in any language, but it names the parameter.
                if not self._alternatives or not re.search("answered 400: .*alternatives", str(error)):
                    raise
                self._alternatives -= 1


def _is_word(word: str, language: str) -> bool:
    """Tell English *arm*, which is German too, from a word that came back because the server did not know it."""
    grammar = get_language(language)
    return is_written_like(word, language) and (grammar.knows(word) or grammar.knows(word.capitalize()))


def _by_language(pairs: list[Direction]) -> dict[Direction, Direction]:
    """Return a service's own codes, such as ``mhr`` or ``zh-Hans``, for each direction."""
    named = {(tagged_language(source), tagged_language(target)): (source, target) for source, target in pairs[::-1]}
    return {direction: own for direction, own in reversed(named.items()) if direction[0] != direction[1]}
