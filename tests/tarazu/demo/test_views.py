import pytest

from tests.servers import on_folder, tarazu

pytestmark = pytest.mark.one_database


def test_one_click_sign_in_is_for_the_demo_on_this_computer_only(
    tmp_path, client, settings, supervisor
):
    assert client.post("/demo/supervisor/").status_code == 404
    settings.DEMO = True
    assert client.post("/demo/supervisor/", REMOTE_ADDR="192.0.2.1").status_code == 404
    refused = tarazu(on_folder(tmp_path), "serve", "--demo", "--host", "0.0.0.0", timeout=60)
    assert (refused.returncode, "this computer only" in refused.stderr) == (1, True)
