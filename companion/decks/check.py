"""Judges a deck list by its game's rule."""

from msgspec import Struct

from companion.decks.listing import Cards, Line, Unreadable, same_card
from companion.decks.tabular import read_table
from companion.decks.text import decode
from companion.decks.typed import read_typed
from companion.rules.game import DeckRule


class Verdict(Struct, frozen=True):
    cards: int
    legal: bool
    problems: list[str]
    notes: list[str] = []
    # The lines that were not taken as cards.
    headings: list[Line] = []


def check_deck(raw: bytes, rule: DeckRule, *, starter: bool = False) -> Verdict:
    """Raises Unreadable."""
    text = decode(raw)
    listing = read_table(text) or read_typed(text)
    if not (listing.cards or listing.problems):
        raise Unreadable("it holds no cards")
    total = sum(cards.count for cards in listing.cards)
    problems, notes = listing.problems, listing.notes
    by_name: dict[str, list[Cards]] = {}
    for cards in listing.cards:
        by_name.setdefault(same_card(cards.name), []).append(cards)
    for lines in by_name.values():
        copies = sum(cards.count for cards in lines)
        where = f"line{'s' * (len(lines) > 1)} {', '.join(str(cards.line) for cards in lines)}"
        finding = f"{where}: {copies} copies of {lines[0].name}"
        if rule.most_copies and copies > rule.most_copies:
            problems.append(f"{finding}, and the most is {rule.most_copies}")
        if rule.elsewhere_copies and copies > rule.elsewhere_copies:
            notes.append(f"{finding}. Other editions allow {rule.elsewhere_copies}")
    if total < rule.least and not (starter and rule.split_starter):
        problems.append(f"The deck has {total} cards, and needs at least {rule.least}")
    if starter and not rule.split_starter:
        notes.append("This game has no smaller starter deck")
    if rule.elsewhere_size and total != rule.elsewhere_size:
        notes.append(f"Other editions ask for exactly {rule.elsewhere_size} cards")
    return Verdict(total, not problems, problems, notes, listing.headings)
