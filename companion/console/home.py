"""The screen that a seat sees when nothing is open."""

from companion.console import menus
from companion.console.amount import Amount
from companion.console.canvas import BAND, WIDTH, Canvas
from companion.console.news import News
from companion.console.prose import reading_seconds, tell
from companion.console.screen import LETTERS, Desk, Move, Next, Screen
from companion.console.setup import game_keys, rematch_setup
from companion.console.totals import draw_frame
from companion.controls import Press


class Home(Screen):
    def __init__(self) -> None:
        self.news: News | None = None

    def press(self, desk: Desk, press: Press) -> Next:
        face = desk.face
        if press.control == "push":
            return menus.main(desk)
        if press.control == "dial":
            if face is None:
                return Move.STAY
            amount = Amount(face.unit)
            return amount if amount.press(desk, press) is Move.STAY else Move.STAY
        key = LETTERS.index(press.control)
        if face is None:
            games = game_keys()[:3]
            return games[key].choose() if key < len(games) else menus.main(desk)
        if desk.match.winner:
            if self.news and self.news.shows_dice(desk):
                return Move.STAY  # a counter-attack must not set a new match up
            return (rematch_setup, menus.new_game, menus.log, menus.main)[key](desk)
        return face.key(desk, press.control, press.hold)

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        if desk.face:
            draw_frame(canvas, desk)
        else:
            canvas.title("Table Companion", saved=desk.view.saved)
            canvas.text(0, 16, "Pick a game below, or ROLL.")
            canvas.keys([*(key.label for key in game_keys()[:3]), "Menu"])
        if not (self.news and self.news.draw_dice(canvas, desk)):
            self._draw_band(canvas, desk)

    def _draw_band(self, canvas: Canvas, desk: Desk) -> None:
        face, prompted, resting = desk.face, False, None
        if face and (winner := desk.match.winner):
            wins = "You win!" if winner == desk.seat and not desk.solo else None
            canvas.pen.rectangle((0, BAND[1], WIDTH - 1, BAND[1] + 10), 255)
            canvas.centred(WIDTH // 2, BAND[1] + 1, wins or f"{desk.match.who(winner)} wins", ink=0)
            prompted = True
        elif face:
            prompted, resting = face.draw_prompt(canvas, desk), face.resting(desk)
        words, since = (self.news.words(desk), self.news.at) if self.news else ([], 0.0)
        words = [sentence for sentence in words if not sentence.endswith(" wins")]
        room = 1 if prompted else 2
        if resting:
            read_at = since + reading_seconds(words, room)
            canvas.again_at(read_at)
            if canvas.now >= read_at:
                words, since = [resting], read_at
        tell(canvas, words, since, rows=BAND[:room])
