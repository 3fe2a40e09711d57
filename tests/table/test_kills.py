from tests.support.kills import kill_during_play


def test_field_case_15_nothing_acknowledged_is_lost_or_done_twice_when_the_server_is_killed(tmp_path):
    found = kill_during_play(tmp_path, kills=4)
    assert (found["lost"], found["twice"], found["broken"]) == (0, 0, 0) and found["imports"] > 0
    assert found["acknowledged"] > 8 and found["retries"] > 0
