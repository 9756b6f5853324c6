import os

import pytest

from tarazu_core.errors import TarazuError
from tarazu_core.languages import get_language
from tarazu_core.side_process import SideProcess
from tests.servers import wait_for


def test_it_answers_refuses_survives_a_crash_and_ends_when_idle(monkeypatch):
    side = SideProcess()
    first = side.call(os.getpid, (), {})
    assert first != os.getpid()
    assert side.call(print, ("this is no reply",), {}) is None
    with pytest.raises(TarazuError, match="not a language code"):
        side.call(get_language, ("?",), {})
    assert side.call(os.getpid, (), {}) == first

    with pytest.raises(TarazuError, match="Try again"):
        side.call(os._exit, (1,), {})
    monkeypatch.setattr("tarazu_core.side_process.IDLE_SECONDS", 0.1)
    assert side.call(os.getpid, (), {}) != first
    wait_for(lambda: side._process is None)
