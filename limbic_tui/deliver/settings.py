"""Changes a setting."""

from limbic_tui.deliver.publish import publish
from limbic_tui.model.config import Config
from limbic_tui.store.config import write_setting
from limbic_tui.store.home import Home


def change_setting(home: Home, key: str, value: object) -> Config:
    """None restores the default. The brief is rebuilt, since the budget and the holdout are part of it."""
    with home.lock():
        config = write_setting(home.config_file, key, value)
        publish(home)
    return config
