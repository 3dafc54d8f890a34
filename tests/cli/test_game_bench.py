import pytest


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
