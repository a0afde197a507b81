"""Which pad sits where."""

from collections.abc import Collection, Sequence

from companion.controls import Station


def choose_seat(
    pad_id: str,
    remembered: dict[str, Station],
    seats: Sequence[Station],
    taken: Collection[Station],
    *,
    may_replace: bool,
) -> Station | None:
    """Its old seat, else one that no pad has had, else perhaps that of a pad which is away.
    Updates `remembered`."""
    free = [seat for seat in seats if seat not in taken]
    free.sort(key=lambda seat: (seat != remembered.get(pad_id), seat in remembered.values()))
    is_anothers = free and remembered.get(pad_id) != free[0] and free[0] in remembered.values()
    if not free or (is_anothers and not may_replace):
        return None
    for replaced in [other for other, seat in remembered.items() if seat == free[0]]:
        del remembered[replaced]
    remembered[pad_id] = free[0]
    return free[0]
