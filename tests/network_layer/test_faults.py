from network_layer.faults import Guard


def test_a_fault_is_logged_once_and_an_explained_one_has_no_traceback(caplog):
    faults = iter([KeyError("figure"), KeyError("figure"), OSError("the port is taken")])

    def step():
        raise next(faults)

    guard = Guard("the show", explained=(OSError,))
    for _ in range(3):
        guard.run(step)

    logged = [(record.getMessage(), bool(record.exc_info)) for record in caplog.records]
    assert logged == [("the show failed", True), ("the port is taken", False)]


def test_a_fault_that_comes_back_an_hour_later_is_logged_again(caplog, monkeypatch):
    guard, step = Guard("the show"), [].pop
    for now in (10.0, 3000.0, 3700.0):
        monkeypatch.setattr("time.monotonic", lambda now=now: now)
        guard.run(step)
    assert len(caplog.records) == 2
