"""Replaces keys that have a provider's format. Only the patterns of detect-secrets are used: no key is ever tried."""

import re
from functools import cache
from typing import Any

from limbic_tui.core.secrets.values import MARK

SHORTEST = 15  # characters of a key
LONGEST = 1000  # of a word are searched at a time, since some patterns are quadratic in a word's length
# Its other detectors look for labels, which `core.secrets` reads, or for what is no secret, such as an IP address.
_DETECTORS = (
    "ArtifactoryDetector",
    "AWSKeyDetector",
    "DiscordBotTokenDetector",
    "GitHubTokenDetector",
    "GitLabTokenDetector",
    "JwtTokenDetector",
    "MailchimpDetector",
    "OpenAIDetector",
    "PypiTokenDetector",
    "SendGridDetector",
    "SlackDetector",
    "SquareOAuthDetector",
    "StripeDetector",
    "TelegramBotTokenDetector",
    "TwilioKeyDetector",
)
# Formats that detect-secrets lacks, or knows only at their full length.
_FURTHER = (
    r"AGE-SECRET-KEY-1[0-9A-Z]{20,}",
    r"sk-(?:ant|proj|or|svcacct|admin)-[\w-]{12,}",  # Anthropic, OpenAI, OpenRouter
    r"sk-(?=[\w-]{0,60}[A-Z0-9])[A-Za-z0-9_-]{20,}",
    r"[sr]k_(?:live|test)_\w{10,}|whsec_[\w+/=]{16,}",  # Stripe
    r"gh[pousr]_\w{20,}|github_pat_\w{20,}",
    r"AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}",  # Google
    r"xox[a-z]-[\w-]{10,}|xapp-\d-[\w-]{10,}",  # Slack
    r"hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]+",
    r"discord(?:app)?\.com/api/webhooks/[\w/-]+",
    r"npm_\w{30,}|pypi-[\w-]{30,}|rubygems_\w{30,}|dckr_pat_[\w-]{20,}",
    r"(?:hf|gsk|r8|ntn|secret|sbp|nfp|dop_v1|doo_v1|lin_api|shp(?:at|ss|ca|pa))_[A-Za-z0-9]{28,}",
    r"(?:xai|pplx|key)-[A-Za-z0-9]{32,}",
    r"(?:sntry[su]|glsa|glc|figd|sb_secret|lsv2|pscale_(?:tkn|pw))_[\w+/=.-]{24,}",
    r"pat\w{14}\.[0-9a-f]{32,}",  # Airtable
    r"dapi[0-9a-f]{32}",  # Databricks
    r"(?:hv[sbr]|dp\.(?:pt|st|sa))\.[\w.-]{20,}",  # Vault, Doppler
    r"(?:PMAK-|ATATT|sq0atp-|tskey-|NRAK-)[\w=-]{20,}",  # Postman, Atlassian, Square, Tailscale, New Relic
    r"\w{14}\.atlasv1\.[\w-]{40,}",  # Terraform Cloud
)
_WORD = re.compile(rf"[\w+/=.:-]{{{SHORTEST},{LONGEST}}}", re.ASCII)
_REST_OF_KEY = r"(?:[\w+/=-]|\.(?=\w))*"
# Only a word with a digit, or with a capital inside it, can be a key. Others do not cost the import.
_UNLIKE_A_WORD = re.compile(r"\d|[a-zA-Z][A-Z]")


def redact_formats(text: str) -> str:
    return _WORD.sub(_word, text)


def _word(found: re.Match[str]) -> str:
    word = _further().sub(MARK, found[0])
    if _UNLIKE_A_WORD.search(word):
        word = _detected().sub(MARK, word)
    return word


@cache
def _further() -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(_FURTHER)})")


@cache
def _detected() -> re.Pattern[str]:
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class  # slow to import

    by_title: dict[str, Any] = get_mapping_from_secret_type_to_class()
    detectors = {kind.__name__: kind for kind in by_title.values()}
    patterns = [pattern.pattern for name in _DETECTORS for pattern in detectors[name].denylist]
    return re.compile(rf"(?<![A-Za-z0-9])(?:bot)?(?:{'|'.join(patterns)}){_REST_OF_KEY}")
