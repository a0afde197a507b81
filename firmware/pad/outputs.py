"""The turn LED and the buzzer."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FULL = 65535
PULSE_MS = 1200


class Led:
    def __init__(self, pwm: "Any") -> None:
        self._pwm = pwm
        self.mode = "off"
        pwm.freq(1000)

    def step(self, now: int) -> None:
        duty = FULL if self.mode == "on" else 0
        if self.mode == "pulse":
            duty = abs(now % PULSE_MS * 2 - PULSE_MS) * FULL // PULSE_MS
        self._pwm.duty_u16(duty)


class Buzzer:
    def __init__(self, pwm: "Any") -> None:
        self._pwm = pwm
        self._notes: list[tuple[int, int]] = []
        self.next_at: int | None = 0

    def play(self, notes: list[tuple[int, int]]) -> None:
        """Each is hertz and milliseconds."""
        self._notes, self.next_at = notes, 0

    def step(self, now: int) -> None:
        if self.next_at is None or now < self.next_at:
            return
        self.next_at = None
        if self._notes:
            hertz, milliseconds = self._notes.pop(0)
            self._pwm.freq(hertz)
            self.next_at = now + milliseconds
        self._pwm.duty_u16(0 if self.next_at is None else FULL // 2)
