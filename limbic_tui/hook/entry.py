"""What agents run: `python -I -S entry.py HOME AGENT`. Python compiles it on every call, so it stays tiny."""

import gc
import sys

if __name__ == "__main__":
    gc.disable()  # the process is over in milliseconds
    try:
        sys.path.append(__file__[: -len("/limbic_tui/hook/entry.py")])
        from limbic_tui.hook.quick_import import Compiled

        sys.meta_path.insert(0, Compiled)
        from limbic_tui.hook.run import main
    except Exception:  # a half-removed install must not trouble the agent; `limbic doctor` reports it
        sys.exit(0)
    main(sys.argv[1:])
