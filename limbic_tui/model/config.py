"""The person's settings."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from limbic_tui.core.agent_table import TABLE

MAX_HOLDOUT = 0.9  # some sessions must get a rule, or there is nothing to compare
_PRICE = r"^(\d+(\.\d+)?(/\d+(\.\d+)?)?)?$"  # 3/15, or 0 for a local server
_URL = r"^(https?://[^\s/@?#]+(/[^\s?#]*)?)?$"  # with no password, since it is shown and stored
AUTO = "auto"
INPUT_LIMIT = 75_000  # tokens: under the context window of every hosted model, and under the dearer price tier
AT_ONCE = 4  # model calls: quick enough, and under the lowest tier's rate limits
if TYPE_CHECKING:
    Backend = str
else:
    Backend = Literal[(AUTO, "sdk", *TABLE)]
Share = Annotated[float, Meta(ge=0, le=MAX_HOLDOUT, description="share of sessions that a rule is held out of")]


class Config(Struct, frozen=True, kw_only=True):
    """The content of `config.toml`. Each description is shown by `limbic config`."""

    holdout: Share = 0.2
    max_rules: Annotated[int, Meta(ge=1, description="most rules that a session gets at its start")] = 12
    # Claude Code cuts a hook's context down to 2,000 characters once it passes 10,000.
    max_chars: Annotated[int, Meta(ge=200, le=9800, description="most characters that a session gets")] = 9000
    notices: Annotated[bool, Meta(description="offer rules on the agent's screen, and say that proposals wait")] = True
    backend: Annotated[Backend, Meta(description="how --llm reaches a model")] = "auto"
    model: Annotated[str, Meta(min_length=1, description="the model behind --llm; auto is a small one")] = AUTO
    max_calls: Annotated[int, Meta(ge=0, description="most model calls in one --llm run")] = 60
    max_cost: Annotated[float, Meta(ge=0, description="most dollars that one --llm run may cost")] = 1.0
    read_daily: Annotated[bool, Meta(description="have a model read after sessions end, at most once a day")] = False
    monthly_cost: Annotated[float, Meta(ge=0, description="dollars spent in a month at which read_daily stops")] = 2.0
    price: Annotated[str, Meta(pattern=_PRICE, description="dollars a million tokens, in/out, of another model")] = ""
    input_limit: Annotated[int, Meta(ge=2000, description="most tokens to send in one model call")] = INPUT_LIMIT
    timeout: Annotated[float, Meta(gt=0, le=86400, description="most seconds to wait for one model call")] = 180.0
    concurrency: Annotated[int, Meta(ge=1, le=16, description="most model calls at once")] = AT_ONCE
    gemini_tools: Annotated[bool, Meta(description="let agents send project files to Gemini, through MCP")] = False
    gemini_model: Annotated[str, Meta(min_length=1, description="the model behind those tools")] = AUTO
    recall: Annotated[bool, Meta(description="give sessions a few memories unasked; `install --memory` sets it")] = (
        False
    )
    semantic: Annotated[Literal["off", "onnx", "ollama"], Meta(description="the model that recall matches by")] = "off"
    skepticism: Annotated[int, Meta(ge=1, le=5, description="how far reflect doubts what nobody confirmed")] = 3
    literalism: Annotated[int, Meta(ge=1, le=5, description="how closely reflect keeps to the words asked")] = 3
    empathy: Annotated[int, Meta(ge=1, le=5, description="how much weight reflect gives to preferences")] = 3
    hindsight: Annotated[str, Meta(pattern=_URL, description="a Hindsight server's URL; memories are sent to it")] = ""
    theme: Annotated[str, Meta(description="the console's colours")] = "limbic-dark"
