import pytest


def written(home, data):
    home.path.mkdir(exist_ok=True)
    home.config_file.write_bytes(data)


def test_a_change_keeps_the_persons_comments(home, limbic):
    written(home, b"# mine\nmax_rules = 5\n")
    assert limbic("config", "holdout", "10%", "--json").json == {"holdout": 0.1}
    assert limbic("config", "notices", "off", "--json").json == {"notices": False}
    assert home.config_file.read_text().startswith("# mine\nmax_rules = 5\n")
    assert limbic("config", "holdout", "--reset", "--json").json == {"holdout": 0.2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_means_the_same_however_it_was_saved(home, encoding):
    written(home, 'Max-Rules\t= 5 \r\n  backend = " SDK"\r\nNOTICES = False\r\n'.encode(encoding))
    assert (home.config().max_rules, home.config().backend, home.config().notices) == (5, "sdk", False)


@pytest.mark.parametrize(
    ("args", "cause"),
    [(("holdot", "0.1"), "Did you mean holdout"), (("holdout", "2"), "from 0 to 0.9"), (("max_chars", "x"), "'x'")],
)
def test_a_wrong_setting_is_refused_with_its_cause(home, limbic, args, cause):
    ran = limbic("config", *args)
    assert (ran.code, cause in ran.err) == (1, True)
    assert not home.config_file.exists()


def test_a_broken_file_names_its_line(home, limbic):
    written(home, b"holdout = 0.1\nmax_rules 5\n")
    ran = limbic("config")
    assert ran.code == 1
    assert "config.toml" in ran.err
    assert "line 2" in ran.err
