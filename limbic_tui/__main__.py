"""`python -m limbic_tui`, which is how the hook starts limbic."""

from limbic_tui.cli.main import main

if __name__ == "__main__":
    main()
