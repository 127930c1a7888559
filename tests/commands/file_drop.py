"""Drops a file on a window as a file manager does, by the XDND protocol."""

import ctypes
import time
from ctypes import c_char_p, c_int, c_long, c_void_p

from program import PATIENCE

CLIENT_MESSAGE, SELECTION_REQUEST, SELECTION_NOTIFY = 33, 30, 31
# An XEvent, as longs. It starts with its type, its serial, whether it was sent, and the display.
Event = c_long * 24


def drop_file(display, window, file, attend):
    """Calls `attend` while it waits, so that the window's program can run."""
    x = ctypes.CDLL("libX11.so.6")
    x.XOpenDisplay.restype = c_void_p
    server = c_void_p(x.XOpenDisplay(display["DISPLAY"].encode()))
    for function in (x.XInternAtom, x.XDefaultRootWindow, x.XCreateSimpleWindow):
        function.restype = c_long

    def atom(name):
        return x.XInternAtom(server, c_char_p(name.encode()), 0)

    def send(target, kind, *fields):
        x.XSendEvent(server, c_long(target), 0, c_long(0), Event(kind, 0, 0, 0, *fields))
        x.XFlush(server)

    def receive(kind, complaint):
        event, deadline = Event(), time.monotonic() + PATIENCE
        while not x.XCheckTypedEvent(server, kind, event):
            assert time.monotonic() < deadline, complaint
            attend()
        return event

    root, black = c_long(x.XDefaultRootWindow(server)), c_long(0)
    own = x.XCreateSimpleWindow(server, root, 0, 0, 1, 1, 0, black, black)
    x.XSetSelectionOwner(server, c_long(atom("XdndSelection")), c_long(own), c_long(0))
    for message, *data in (
        ("XdndEnter", 5 << 24, atom("text/uri-list")),
        ("XdndPosition", 0, 500 << 16 | 300, 0, atom("XdndActionCopy")),
        ("XdndDrop",),
    ):
        send(int(window), CLIENT_MESSAGE, int(window), atom(message), 32, own, *data)
    event = receive(SELECTION_REQUEST, "the window did not ask for the file")
    asker, selection, form, place, moment = event[5:10]
    text = (file.as_uri() + "\r\n").encode()
    x.XChangeProperty(server, *map(c_long, (asker, place, form)), 8, 0, text, c_int(len(text)))
    send(asker, SELECTION_NOTIFY, asker, selection, form, place, moment)
    while receive(CLIENT_MESSAGE, "the drop did not finish")[5] != atom("XdndFinished"):
        pass
    x.XCloseDisplay(server)
