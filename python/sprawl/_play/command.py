"""Plays a game: in a window, headless, or as a short demonstration where there is no display."""

import gc
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import _sprawl
from _sprawl import CameraMode, Error

from sprawl._net.joining import printable
from sprawl._play import debugger
from sprawl._play.flags import Flags, read_flags
from sprawl._play.run import NOWHERE, Run
from sprawl._play.sessions import Session, alone, begin

DEMONSTRATION_TICKS = 45 * 60
DEMONSTRATION_FOLDER = Path("sprawl-pictures")


def main(command: str, words: list[str]) -> int:
    flags = read_flags(command, words)
    output = os.dup(1)
    if flags.json:  # What scripts and plug-ins print must stay out of the one object.
        os.dup2(2, 1)
        sys.stdout = sys.stderr
    debugger.install()
    try:
        run = _play(flags)
        _print(run.summary(), output)
        if run.host.ending:
            raise Error(f"the connection has ended: {printable(run.host.ending)}")
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 1 if run.seat.headless and run.seat.host.failures else 0


def _play(flags: Flags) -> Run:
    for file in (flags.screenshot, flags.trace, flags.save, flags.audio, flags.record):
        if file:
            check_output(file)
    if flags.audio and flags.audio.suffix.lower() in (".ogg", ".flac", ".mp3"):
        print(f"warning: {flags.audio} will be a WAV file, whatever its name", file=sys.stderr)
    in_window = not flags.headless and _sprawl.has_display()
    if not (in_window or flags.headless) and (flags.address or flags.clients or flags.replay):
        raise Error("there is no display: use --headless")
    session = begin(flags)
    while True:
        with session.endings:
            run = _play_session(session, in_window)
            ending = run.host.ending
        if run.successor:
            session = run.successor
        elif session.way_back and ending is not None and not run.seat.quitting:
            session = alone(session.way_back)
            session.notice = printable(ending)
        else:
            return run
        del run
        gc.collect()  # The old window must close before the next one opens.


def _play_session(session: Session, in_window: bool) -> Run:
    run, flags = Run(session, in_window), session.flags
    debugger.install(on_quit=run.seat.client.quit)
    try:
        if in_window:
            from sprawl._play.window import Window  # A headless run starts sooner without it.

            Window(run).play()
        elif flags.headless:
            _play_headless(run, flags.ticks or 0)
        else:
            _demonstrate(run)
    except Error:  # A picture that fails must not cost the game.
        _write_outputs(run, save=True)
        raise
    except BaseException:  # Scripts may be half way through a tick, so an earlier save stays.
        _write_outputs(run, save=False)
        raise
    _write_outputs(run, save=True)
    return run


def _play_headless(run: Run, ticks: int) -> None:
    run.seat.start()
    run.tick_until(ticks)
    if run.flags.screenshot:
        screen = _sprawl.Screen(run.native, run.flags.screen_options())
        run.save_picture(screen, run.flags.screenshot)


def _demonstrate(run: Run) -> None:
    """Takes three pictures on the way and one from the air, or only the screenshot."""
    ticks = DEMONSTRATION_TICKS if run.flags.ticks is None else run.flags.ticks
    print(
        f"There is no display, so the autopilot drives for {ticks / 60:.0f} s",
        "and pictures are written.",
        file=sys.stderr,
    )
    run.start_autopilot()
    if run.flags.screenshot:
        _play_headless(run, ticks)
        return
    run.seat.start()
    screen = _sprawl.Screen(run.native, run.flags.screen_options())
    for stop in (1, 2, 3):
        run.tick_until(ticks * stop // 3)
        run.save_picture(screen, DEMONSTRATION_FOLDER / f"drive-{stop}.png")
    run.native.prefer_shot(CameraMode.aerial, NOWHERE, NOWHERE)
    run.save_picture(screen, DEMONSTRATION_FOLDER / "aerial.png")


def _write_outputs(run: Run, save: bool) -> None:
    """One that fails does not cost the others."""
    with ExitStack() as writes:
        writes.callback(run.native.finish_recording)
        if run.host.sharing:
            writes.callback(run.host.sharing.finish)
        if run.flags.trace:
            writes.callback(_sprawl.replace_file, run.flags.trace, "".join(run.trace))
        if run.flags.save and save:
            run.sim.save(run.flags.save)


def check_output(file: Path) -> None:
    """Catches the likely slips before a long run, instead of after it."""
    if os.path.isdir(file):
        raise Error(f"{file}: cannot write: it is a folder")
    for above in file.parents:
        if os.path.isfile(above):
            raise Error(f"{file}: cannot write: {above} is not a folder")


def _print(text: str, output: int) -> None:
    try:
        sys.stdout.flush()
        with open(output, "w", encoding="utf-8", errors="surrogateescape") as stream:
            stream.write(text)
    except OSError as error:
        raise Error(f"standard output: cannot write: {error.strerror}") from None
