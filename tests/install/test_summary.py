def test_the_install_says_what_the_hooks_do_above_its_diff(limbic):
    said = limbic("install", "--write").err
    assert 0 <= said.find("they offer you a rule") < said.find("@@")
    limbic("config", "notices", "false")
    assert "they offer you nothing" in limbic("install", "--write").err
    assert "model" not in said
    limbic("config", "read_daily", "true")
    assert "have your model read" in limbic("install", "--write").err
