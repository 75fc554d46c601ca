"""`limbic doctor`."""

from limbic_tui.api.views.upkeep import diagnosis_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.exit_codes import DONE, FAILED
from limbic_tui.store.home import Home


@subcommand("Set-up", "limbic doctor", "limbic doctor --json")
def command(home: Home) -> Result:
    """Run the registered hook, and say what is wrong.

    It also looks at the rule files, the stored data and the model behind --llm. It exits 1 on a problem.
    """
    from limbic_tui.upkeep.doctor import doctor

    diagnosis = doctor(home)
    lines = []
    for finding in diagnosis.findings:
        lines.append(f"{finding.state:8} {finding.message}")
        if finding.hint and finding.state != "ok":
            lines.append(f"{'':8} {finding.hint}")
    return Result(diagnosis_view(diagnosis), "\n".join(lines), DONE if diagnosis.ok else FAILED)
