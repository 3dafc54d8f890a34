import pytest

from gofai.games.circuit.engine import Circuit


@pytest.mark.parametrize("threads", [1, 2])
def test_tic_tac_toe_has_its_known_mean_length(gofai, threads):
    [record] = gofai("game", "bench", "--time-limit", 0.2, "--threads", threads, "--json").records
    assert (record["engine"], record["threads"]) == ("circuit", threads)
    assert record["mean_length"] == pytest.approx(7.626, abs=7 / record["playouts"] ** 0.5 + 0.001)
    assert record["states_per_second"] == pytest.approx(
        record["playouts_per_second"] * record["mean_length"]
    )
    assert record["single_states_per_second"] > 0


@pytest.mark.parametrize("engine", ["interpreter", "circuit"])
def test_an_endless_game_has_no_mean_length(gofai, engine):
    rules = "(role r) (legal r wait)"
    done = gofai("game", "bench", "-", "--time-limit", 0.1, "--engine", engine, stdin=rules)
    assert done.status == 0
    assert "none ended" in done.out
    assert f"on the {engine}" in done.out


def test_ctrl_c_gives_the_speed_so_far(gofai, monkeypatch):
    tally, rounds = Circuit.tally, []

    def interrupted(game, states, count, *rest, **options):
        if rounds:
            raise KeyboardInterrupt
        rounds.extend([count] * (count > 1))
        return tally(game, states, count, *rest, **options)

    monkeypatch.setattr(Circuit, "tally", interrupted)
    done = gofai("game", "bench", "tictactoe", "--time-limit", "10")
    assert (done.status, done.err.count("Interrupted after 1,024 playouts")) == (130, 1)
