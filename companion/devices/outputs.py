"""The turn LEDs and the buzzer on the Pi's header."""

from typing import Any

from gpiozero import PWMLED, TonalBuzzer
from gpiozero.tones import Tone

from companion.controls import TUNES, Led, Sound


class Lamp:
    def __init__(self, pin: int, factory: Any) -> None:
        self._led = PWMLED(pin, pin_factory=factory)

    def set(self, mode: Led) -> None:
        if mode == "pulse":
            self._led.pulse(fade_in_time=0.6, fade_out_time=0.6)
        else:
            self._led.value = mode == "on"

    def close(self) -> None:
        self._led.close()


class Buzzer:
    def __init__(self, pin: int, factory: Any) -> None:
        # 220 to 3,520 Hz. The default range ends at 880, and lgpio's PWM at 10,000.
        middle = Tone(frequency=880)
        self._buzzer = TonalBuzzer(pin, mid_tone=middle, octaves=2, pin_factory=factory)
        self._notes: list[tuple[int, int]] = []
        self.due: float | None = None

    def play(self, sound: Sound, now: float) -> None:
        """A new tune cuts off the old."""
        self._notes, self.due = list(TUNES[sound]), now

    def advance(self, now: float) -> None:
        if self.due is None or now < self.due:
            return
        self.due = None
        if self._notes:
            hertz, milliseconds = self._notes.pop(0)
            self.due = now + milliseconds / 1000
            self._buzzer.play(Tone(frequency=hertz))
        else:
            self._buzzer.stop()

    def close(self) -> None:
        self._buzzer.close()
