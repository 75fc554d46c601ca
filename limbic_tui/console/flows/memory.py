"""What the person does with a memory: pin, approve, reword or forget it."""

from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.dialogs.reword import Reword
from limbic_tui.console.drawing.content import BOLD
from limbic_tui.console.drawing.page import GAP, Line, aside
from limbic_tui.console.shell.shell import Shell
from limbic_tui.decide import memories as decisions
from limbic_tui.model.memory import Memory
from limbic_tui.upkeep import forget as forgetting


async def pin(ui: Shell, memory: Memory) -> None:
    await ui.write(lambda: decisions.pin(ui.home, memory.id, not memory.pinned))
    ui.say("Unpinned." if memory.pinned else "Pinned: it will not fade.")


async def accept(ui: Shell, memory: Memory) -> None:
    if not memory.unapproved:
        return ui.say("It needs no approval.")
    await ui.write(lambda: decisions.approve(ui.home, memory.id))
    ui.say("Approved.")


async def edit(ui: Shell, memory: Memory) -> None:
    words = await ui.ask(Reword(memory.text))
    if words is not None and words != memory.text:
        await ui.write(lambda: decisions.edit(ui.home, memory.id, words))
        ui.say("Reworded.")


async def forget(ui: Shell, memory: Memory) -> None:
    notes = []
    if memory.id in memory.sources:
        notes.append("The prompt that it was taken from goes too.")
    if memory.seen and set(memory.sources) - {memory.id}:
        notes.append("So does what was merged into it.")
    notes.append("No replay brings it back, and z cannot undo this.")
    page = [Line((memory.text, BOLD)), GAP, aside(" ".join(notes))]
    if await ui.ask(Ask("Forget this memory for good?", page, {"y": "forget it"}, "keep it")):
        await ui.write(lambda: forgetting.forget(ui.home, memory.id, "event"))
        ui.say("Forgot the memory.")
