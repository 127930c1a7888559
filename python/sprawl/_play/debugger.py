"""Makes `breakpoint()` fit a running game."""

import sys
from collections.abc import Callable


def _nothing() -> None:
    pass


def install(on_stop: Callable[[], None] = _nothing, on_quit: Callable[[], None] = _nothing) -> None:
    """`on_stop` runs before each prompt's session. `on_quit` should end the game soon."""
    enabled = True

    def stop(*, header: str | None = None) -> None:
        import pdb  # It takes longer to import than the rest of `play`.

        class Debugger(pdb.Pdb):
            def do_quit(self, arg: str) -> bool | None:
                """Ends the game, once this tick is over."""
                on_quit()
                return self.do_EOF(arg)

            def do_EOF(self, arg: str) -> bool | None:
                """Plays on, and stops at no breakpoint again."""
                nonlocal enabled
                enabled = False
                self.clear_all_breaks()
                self.message("")
                return self.do_continue("")

            do_q = do_exit = do_quit

        if enabled:
            on_stop()
            debugger = Debugger(nosigint=True)
            if header is not None:
                debugger.message(header)
            debugger.set_trace(sys._getframe(1))

    sys.breakpointhook = stop
