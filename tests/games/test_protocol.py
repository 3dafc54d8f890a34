"""The served player and the remote seat, with servers of our own on loopback."""

import os
import re
import signal
import socket
import socketserver
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.deadline import Stopped
from gofai.games import Game
from gofai.games.languages.conversion import to_infix
from gofai.games.matches import Clocks, Match, seats, session
from gofai.games.matches import service as service_module
from gofai.games.matches.server import MAX_MESSAGE, Server
from gofai.games.matches.service import Service
from gofai.games.matches.session import Entrant
from gofai.games.players import PLAYERS, Decision, Player
from tests.games.built_in import PENNIES, built_in, interpreted

AVAILABLE = "( ( name gofai ) ( status available ) )"
BUSY = AVAILABLE.replace("available", "busy")
WORDS = ["(", ")", "play", "start", "stop", "m", "nil", "0", "9", "white", "noop", "?x", "[", ","]


def service(kind=PLAYERS["mcts"], engine="interpreter"):
    return Service(Entrant(kind=kind, effort=100, engine=engine, seed=1))


def started(player, name="tictactoe", role="white", clocks="60 60"):
    rules = str(built_in(name, "interpreter").description).replace("mark", "Mark")
    assert player.answer(f"( START m {role} ( {rules} ) {clocks})") == "ready"
    return player


@contextmanager
def serving(player):
    with Server(player, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.port
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def port():
    with serving(service()) as port:
        yield port


def exchange(port, request, *, half_close=False):
    """The head and the body of the reply, read until the server closes."""
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(request.encode())
        if half_close:
            connection.shutdown(socket.SHUT_WR)
        return connection.makefile("rb").read().decode().split("\r\n\r\n", 1)


def post(body):
    """As ggp-base writes it, with the length in characters."""
    return f"POST / HTTP/1.0\r\nReceiver: \r\nContent-Length: {len(body)}\r\n\r\n{body}"


def test_a_host_need_not_name_the_host(port):
    assert exchange(port, post("(info)").replace("HTTP/1.0", "HTTP/1.1"))[1] == AVAILABLE


def test_a_move_that_is_not_ascii_ends_before_the_stated_length(port):
    exchange(port, post("(start m r ((role r) (legal r zurück)) 60 60)"))
    reply = exchange(port, post("(play m nil)"))[1]
    exchange(port, post("(abort m)"))
    assert reply == "zurück "


def test_a_match_follows_the_moves_of_the_host():
    player = started(service())
    for message, reply in [
        ("(info)", BUSY),
        ("(PING)", "busy"),
        ("(preview ((role a)) 5)", "busy"),
        ("(start other a ((role a)) 5 5)", "busy"),
        ("(play M nil)", "busy"),
        ("(PLAY m ((MARK 1 1) NOOP))", "noop"),
        ("(play m (noop (mark 1 1)))", "nil"),
        ("(play m (noop))", "nil"),
        ("(play m (noop (mark 2 1)))", None),
        ("(play m ((mark 1 2) (noop)))", "noop"),
        ("(play m (noop (mark 2 2)))", "(Mark 1 3)"),
        ("(stop m ((mark 1 3) noop))", "done"),
        ("(info)", AVAILABLE),
        ("(abort m)", "busy"),
    ]:
        answer = player.answer(message)
        assert answer == reply if reply else answer.startswith("(Mark"), message


def test_a_repeated_play_gets_the_earlier_reply():
    player = started(service(PLAYERS["random"]))
    for message in "(play m nil)", "(play m ((mark 1 1) noop))", "(play m (noop (mark 2 1)))":
        replies = {player.answer(message) for _ in range(5)}
        assert len(replies) == 1
        assert replies != {"nil"}


def test_the_same_moves_twice_running_are_two_steps():
    player = service(PLAYERS["legal"])
    rules = """(role r) (init (at 0)) (succ 0 1) (succ 1 2) (legal r wait)
        (<= (next (at ?y)) (true (at ?x)) (succ ?x ?y)) (<= (legal r finish) (true (at 2)))"""
    player.answer(f"(start m r ({rules}) 60 60)")
    replies = [player.answer(f"(play m {told})") for told in ("nil", "(wait)", "(wait)")]
    assert replies == ["wait", "wait", "finish"]


@pytest.mark.parametrize("rest", ["b ((role a)) 5 5", "a ((role a) (<= p (not p))) 5 5"])
def test_a_start_that_fails_leaves_the_player_free(rest):
    player = service()
    assert [player.answer(f"(start m {rest})"), player.answer("(info)")] == ["busy", AVAILABLE]


def test_infix_messages_get_infix_replies():
    player = service(PLAYERS["legal"])
    rules = to_infix(str(built_in("tictactoe", "interpreter").description)).splitlines()
    assert player.answer("info()") == "available"
    assert player.answer(f"start(m, black, [{', '.join(rules)}], 60, 60)") == "ready"
    assert player.answer("play(m, nil)") == "noop"
    assert player.answer("play(m, [mark(1,1), noop])") == "mark(1,2)"


@pytest.mark.parametrize(
    "turns", [["NIL", "()", "((goat 3))"], ["0 NIL NIL", "1 (pick 1) NIL", "2 noop ((goat 3))"]]
)
def test_both_forms_of_percepts(turns):
    player = started(service(PLAYERS["alphabeta"]), "montyhall", "guest")
    replies = [player.answer(f"(PLAY m {turn})") for turn in turns]
    assert replies[1:] == ["noop", "switch"]


def test_info_and_abort_are_answered_while_thinking():
    thinking = threading.Event()

    class Ponderer(Player):
        def think(self, state, moves, meter):
            thinking.set()
            while not meter.late:
                threading.Event().wait(0.01)
            return Decision(moves[-1])

    player = started(service(Ponderer), clocks="60 3600")
    with ThreadPoolExecutor() as pool:
        move = pool.submit(player.answer, "(play m nil)")
        assert thinking.wait(60)
        assert [player.answer("(info)"), player.answer("(abort m)")] == [BUSY, "aborted"]
        assert move.result(60).startswith("(Mark")


def test_it_answers_while_grounding_and_thinking_hang(monkeypatch):
    release, build = threading.Event(), Game.of

    def slow_build(description, engine, **limits):
        if engine == "auto":
            release.wait()
        return build(description, engine="interpreter")

    class Sleeper(Player):
        def think(self, state, moves, meter):
            release.wait()
            return Decision(moves[-1])

    monkeypatch.setattr(Game, "of", slow_build)
    try:
        player = started(service(Sleeper, "auto"), clocks="1 2")
        assert player.answer("(play m nil)") == "(Mark 1 1)"
    finally:
        release.set()


def test_a_clock_of_zero_gets_a_legal_move(monkeypatch):
    monkeypatch.setattr(session, "MIN_WAIT", 60)
    assert started(service(), clocks="0 0").answer("(play m nil)") == "(Mark 1 1)"


def test_no_circuit_is_built_until_the_kernels_are_compiled(monkeypatch):
    compiled, build, engines = threading.Event(), Game.of, []

    def noted_build(description, engine, **limits):
        engines.append(engine)
        return build(description, engine="interpreter")

    monkeypatch.setattr(service_module, "compile_apart", compiled.wait)
    monkeypatch.setattr(Game, "of", noted_build)
    player = service(engine="auto")
    ready = player.warm_up()
    try:
        assert started(player, clocks="0.3 60").answer("(play m nil)").startswith("(Mark")
        assert "auto" not in engines
    finally:
        compiled.set()
    ready.result(60)
    player.session.on_circuit.result(60)
    assert engines.count("auto") == 3


def test_compiling_ahead_uses_every_kernel_that_another_game_does():
    script = """if True:
        import gc
        from gofai.compiling import Kernel
        from gofai.games import Game, library, matches
        from gofai.games.matches.background import load_kernels, compile_apart
        from gofai.games.players import PLAYERS

        def loaded():
            kernels = [k for k in gc.get_objects() if type(k) is Kernel and "compiled" in vars(k)]
            return sum(len(getattr(k.compiled, "signatures", "1")) for k in kernels)

        compile_apart()
        load_kernels(PLAYERS["auto"], "auto")
        before = loaded()
        matches.Match(Game.load(library.locate("montyhall"), engine="circuit"), ["mcts:200"]).run()
        print(loaded() == before > 0)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.stdout.strip(), done.stderr) == (b"True", b"")


def vast(head):
    """A game in which one question is a fruitless join of 100 ** 6 rows."""
    names = [f"?{letter}" for letter in "abcdef"]
    numbers, row = " ".join(f"(n {n})" for n in range(100)), " ".join(names)
    body = " ".join(f"(n {name})" for name in names) + f" (not (distinct (p {row}) (q {row})))"
    return f"(role r) (legal r a) (legal r b) (next on) {numbers} (<= {head} (true on) {body})"


def test_a_question_without_end_costs_a_player_only_the_thought_of_that_move():
    player = service()
    assert player.answer(f"(start m r ({vast('(goal r 100)')}) 60 0.5)") == "ready"
    for news in "nil", "(a)":
        player.answer(f"(play m {news})")
        player.session.jobs[0].result(60)
    assert len(player.session.history) == 1


def test_the_end_of_a_match_ends_its_inference():
    player = service()
    assert player.answer(f"(start m r ({vast('(legal r c)')}) 60 0.2)") == "ready"
    assert player.answer("(play m (a))") == "nil"
    assert player.answer("(abort m)") == "aborted"
    assert isinstance(player.session.jobs[0].exception(60), Stopped)


def test_a_silent_host_does_not_hold_the_player_for_ever(monkeypatch):
    player = started(service())
    monkeypatch.setattr(session, "MAX_SILENCE", -1000)
    assert player.answer("(info)") == AVAILABLE
    started(player)


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=9).map(" ".join))
def test_any_message_is_answered(text):
    for message in (text, f"({text})", f"play({text})", f"start(m,a,[{text}],1,1)"):
        assert service().answer(message) in ("nil", "busy", "ready")


@pytest.mark.parametrize(
    ("request_text", "reply"),
    [
        (post("( INFO )"), AVAILABLE),
        (post("(preview ((rôle été) (à)) 5)"), "ready"),
        (f"GET /{quote('( ping )')} HTTP/1.0\r\n\r\n", "ready"),
        ("POST / HTTP/1.0\nContent-type: text/acl\n\n(ping)", "ready"),
        ("POST / HTTP/1.0\r\n\r\nping", "ready"),
        (
            "POST / HTTP/1.1\r\nHost:h\r\nTransfer-Encoding:chunked\r\n\r\n4\r\nping\r\n0\r\n\r\n",
            "ready",
        ),
        ("OPTIONS / HTTP/1.0\r\n\r\n", ""),
        (post("( PLAY ((("), "nil"),
        (post("(" * 100_000), "nil"),
        (post(""), "nil"),
        (post("x" * (MAX_MESSAGE + 1)), "nil"),
    ],
    ids=range(11),
)
def test_http(port, request_text, reply):
    head, body = exchange(port, request_text)
    assert body == reply
    for header in ["content-type: text/acl", f"length: {len(reply)}", "allow-origin: *"]:
        assert header in head.lower()


def test_a_host_may_close_its_half(port):
    assert exchange(port, post("(ping)"), half_close=True)[1] == "ready"


def test_a_host_that_leaves_in_mid_request_is_let_go(port):
    request = "POST / HTTP/1.1\r\nHost:h\r\nTransfer-Encoding:chunked\r\n\r\n4\r\npi"
    assert exchange(port, request, half_close=True) == [""]


def test_a_length_in_characters_does_not_cut_a_slow_message_short(port):
    request = post("(preview ((rôle été) (à)) 5)").encode()
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(request[:-4])
        threading.Event().wait(0.02)
        connection.sendall(request[-4:])
        assert connection.makefile("rb").read().endswith(b"ready")


def test_a_taken_port_is_reported(port):
    # Windows has words of its own for it, and Wine only the error's number.
    cause = "only one usage|0x2740" if os.name == "nt" else "already in use"
    with pytest.raises(InputError, match=f"cannot listen on 127.0.0.1 port {port}: .*({cause})"):
        Server(service(), "127.0.0.1", port)


@pytest.mark.parametrize(("name", "others"), [("nim", ["random"]), ("montyhall", [])])
def test_our_host_drives_our_player(port, name, others):
    record = Match(built_in(name, "interpreter"), [f"http://127.0.0.1:{port}", *others]).run()
    assert record.faults == []
    assert record.goals is not None
    assert exchange(port, post("(info)"))[1] == AVAILABLE


def test_leaving_a_match_aborts_it(port):
    match = Match(built_in("nim", "interpreter"), [f"http://127.0.0.1:{port}", "random"])
    positions = match.positions()
    next(positions)
    assert exchange(port, post("(info)"))[1] == BUSY
    positions.close()
    assert exchange(port, post("(info)"))[1] == AVAILABLE


@pytest.mark.parametrize(
    ("reply", "faults"),
    [
        (b"HTTP/1.0 200 OK\r\n\r\n( HEADS ) and more)", []),
        (b"HTTP/1.0 200 OK\r\n\r\nedge", ["illegal"]),
        (b"HTTP/1.0 200 OK\r\n\r\n" + b"(" * 100_000, ["illegal"]),
        (b"", ["missing"]),
        (None, ["late"]),
    ],
    ids=range(5),
)
def test_bad_replies_are_replaced_and_recorded(reply, faults, monkeypatch):
    over = threading.Event()

    class Mock(socketserver.StreamRequestHandler):
        def handle(self):
            head = b"".join(iter(self.rfile.readline, b"\r\n")).lower()
            body = self.rfile.read(int(head.split(b"content-length:")[1].split()[0]))
            if b"PLAY" not in body:
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\nready")
            elif reply is None:
                over.wait()
            else:
                self.wfile.write(reply)

    monkeypatch.setattr(seats, "GRACE", 0.2 if reply is None else 60)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Mock) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            players = [f"http://127.0.0.1:{server.server_address[1]}", "legal"]
            record = Match(interpreted(PENNIES), players, clocks=Clocks(play=1)).run()
        finally:
            over.set()
            server.shutdown()
    assert [fault.kind for fault in record.faults] == faults
    assert record.replay(interpreted(PENNIES))[-1].terminal


def test_a_player_that_fails_to_start_leaves_the_server_free():
    class Broken(PLAYERS["legal"]):
        def __init__(self, game, role, *, seed=None):
            raise RuntimeError

    player = service(Broken)
    assert player.answer("(start m a ((role a)) 5 5)") == "busy"
    assert player.answer("(info)") == AVAILABLE


PONDERING_ON_A_POOL = """
import threading
from concurrent.futures import ThreadPoolExecutor
from gofai.games.players import PLAYERS

class Pooled(PLAYERS["random"]):
    def ponder(self, state, meter):
        done = threading.Event()
        ThreadPoolExecutor().submit(done.wait)
        print("pondering", flush=True)
        try:
            while not meter.spent:
                done.wait(0.01)
        finally:
            done.set()
"""


@pytest.mark.slow
def test_ctrl_c_stops_a_server_whose_player_is_thinking_on_threads(tmp_path):
    (tmp_path / "mine.py").write_text(PONDERING_ON_A_POOL)
    options = "--player", "mine.py:Pooled", "--engine", "interpreter", "--port", "0"
    with subprocess.Popen(
        [sys.executable, "-m", "gofai", "game", "serve", *options],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as server:
        try:
            port = int(re.search(r":(\d+) \(Ctrl-C", server.stdout.readline())[1])
            with socket.create_connection(("127.0.0.1", port)) as host:
                host.sendall(post(f"(start m guesser ({PENNIES}) 3000 3000)").encode())
                assert "pondering\n" in server.stdout
                server.send_signal(signal.SIGINT)
                assert server.wait(100) == 130
        finally:
            server.kill()
