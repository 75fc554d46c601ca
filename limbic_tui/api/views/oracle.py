"""What a run with a model sent and cost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.model.request import Request
    from limbic_tui.oracle.asking import Oracle
    from limbic_tui.oracle.report import Report


def llm_view(oracle: Oracle) -> Json:
    """A dry run also lists the requests that it would have sent."""
    view = _report(oracle.report())
    if oracle.dry_run:
        view["requests"] = [_request(request) for request in oracle.unsent]
    return view


def _report(report: Report) -> Json:
    return {
        "backend": report.backend,
        "model": report.model,
        "vendor": report.vendor,
        "on_subscription": report.on_subscription,
        "dry_run": report.dry_run,
        "calls": report.calls,
        "cache_hits": report.cache_hits,
        "tokens_in": report.tokens_in,
        "tokens_out": report.tokens_out,
        "cost": report.cost,
        "price_assumed": report.price_assumed,
        "answered": report.answered,
        "unusable": report.unusable,
        "left": report.left,
        "stopped": report.stopped,
        "error": report.error,
        "hint": report.hint,
    }


def _request(request: Request) -> Json:
    return {
        "model": request.model,
        "system": request.system,
        "message": request.message,
        "schema": request.schema,
        "max_tokens": request.max_tokens,
    }
