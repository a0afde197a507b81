"""Starts the pad. Ctrl-C still reaches the REPL, since mpremote can't get in otherwise."""

import time

import machine
from pad.pad import Pad
from pad.usb import Usb

usb = Usb()
pad = Pad(machine, time, usb)
while True:
    try:
        pad.step()
    except Exception as fault:
        # A crash would drop to the REPL for good. The table makes a new session instead.
        pad.start_over(fault)
    usb.wait(1)
