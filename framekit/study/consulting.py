"""Steps that may ask a chat model, and so may have to wait for its reply."""

from typing import TYPE_CHECKING

from framekit.study.plan import Study
from framekit.study.steps import Facts, Make, Step, Steps

if TYPE_CHECKING:
    from framekit.chat import Chat

WAITS = "It waits for the chat model's reply."


class Consulting:
    def __init__(self, study: Study, steps: Steps) -> None:
        self._steps, self._drafts = steps, [f"questionnaire-{one.code}" for one in study.sources]
        self.chat: Chat | None = None
        if study.chat:
            from framekit import chat

            self.chat = chat.Chat(**study.chat, quiet=True)
        #: The steps that wait for a reply. Those that follow from them ask nothing yet.
        self.waiting: set[str] = set()

    def run(self, name: str, title: str, inputs: Facts, make: Make, chat: "Chat | None", *tasks: str) -> Step:
        """Run a step that may ask a chat model, and leave it open until all its prompts are answered."""
        if not chat:
            return self._steps.run(name, title, inputs, make)
        before = chat.requests
        step = self._steps.run(name, title, inputs | {"replies": chat.fingerprint(*tasks)}, make)
        if chat.requests > before:
            self.waiting.add(name)
            self._steps.reopen(step)
        return step

    def chat_after(self, *steps: str) -> "Chat | None":
        """Return the chat model. While a draft or one of these steps waits, only its earlier replies serve."""
        if not self.chat or self.waiting.isdisjoint([*self._drafts, *steps]):
            return self.chat
        return self.chat.without_asking() if self.chat.has_reply("cells") else None
