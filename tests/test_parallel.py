import signal

from citectx.parallel import mapped


def test_an_item_that_kills_its_process_costs_only_itself():
    # Raising SIGCHLD does nothing; raising SIGKILL ends the worker as a crash in a PDF library would.
    items = [signal.SIGCHLD, signal.SIGKILL, signal.SIGCHLD, signal.SIGCHLD]
    assert list(mapped(signal.raise_signal, items, 2, lambda _: "crashed")) == [None, "crashed", None, None]
