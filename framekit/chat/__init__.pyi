from .folder import Chat as Chat
from .prompt import Prompt as Prompt
