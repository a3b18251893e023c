from elicitor_gui.phrasing import abridged, opening


def test_a_space_that_must_not_break_is_kept():
    assert opening(" En\n vie\u00a0? ", 50) == abridged("En  vie\u00a0?", 50) == "En vie\u00a0?"
