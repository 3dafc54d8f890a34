"""A player that answers every message of the GGP protocol."""

import logging
from concurrent.futures import Future
from threading import Lock

from gofai.deadline import Deadline
from gofai.errors import InputError, excerpt
from gofai.games.matches.background import compile_apart, in_background, load_kernels
from gofai.games.matches.protocol import Message, read_clock
from gofai.games.matches.session import Entrant, Session
from gofai.sexpr import Expression, Group, Word

log = logging.getLogger(__name__)


class Service:
    """A player that serves one match at a time. `answer` may be called from many threads."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.session: Session | None = None
        self.lock, self.building = Lock(), Lock()

    def warm_up(self) -> Future[None]:
        """Compile and load the kernels in the background. Call this before the first message.

        Until they are compiled, no match builds a circuit, as that would compile them in this
        process.
        """

        def get_ready() -> None:
            """Compile the kernels unless the engine is the interpreter, and then load them."""
            try:
                if self.entrant.engine != "interpreter":
                    compile_apart()
            finally:
                self.building.release()
            load_kernels(self.entrant.kind, self.entrant.engine)

        self.building.acquire()
        return in_background(get_ready)

    def answer(self, text: str) -> str:
        """Reply to the text of a message, or with `nil` if it is not understood."""
        received = Deadline()  # The clocks run from now.
        try:
            return self.reply(Message.parse(text), received)
        except InputError as error:
            log.warning("refused %s: %s", excerpt(text), error)
            return "nil"

    def reply(self, message: Message, received: Deadline) -> str:
        """Act on a game manager's message, such as START or PLAY, and return the reply's text."""
        session = self.current()
        match message.word, message.arguments:
            case "info", []:
                status = "busy" if self.busy else "available"
                pairs = f"( ( name {self.entrant.name} ) ( status {status} ) )"
                return status if message.infix else pairs
            case ("ping", []) | ("preview", [Group(), Word()]):
                return "busy" if self.busy else "ready"
            case "start", [Word() as match_id, role, Group() as rules, start, play, *_]:
                clocks = read_clock(start), read_clock(play)
                session = Session(self.entrant, match_id, *clocks, self.building)
                return self.start(session, role, rules, received)
            case "play" | "stop" | "abort", [Word() as match_id, *told]:
                if session is None or session.match_id != match_id:
                    return "busy"
                if message.word == "play":
                    return message.spell(session.play(told, received))
                session.end(message.word)
                return "done" if message.word == "stop" else "aborted"
        raise InputError("the protocol has no such message")

    @property
    def busy(self) -> bool:
        """Whether a match is under way and has not been abandoned."""
        session = self.current()
        return session is not None and not session.abandoned

    def current(self) -> Session | None:
        """Return the session of the match under way, if any."""
        session = self.session
        return None if session is None or session.ended.done() else session

    def start(self, session: Session, role: Expression, rules: Group, received: Deadline) -> str:
        """Begin a match and reply `ready`, or reply `busy` if it cannot be played."""
        with self.lock:
            if self.busy:
                return "busy"
            if old := self.current():
                old.end("silence")
            self.session = session
        try:
            session.start(role, rules, received)
        except InputError as error:
            session.end(f"bad rules: {error}")
            return "busy"
        except Exception as error:  # As from a user's own player. It must not leave us busy.
            session.end(f"the player failed: {error!r}")
            return "busy"
        return "ready"
