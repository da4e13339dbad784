"""Draws a position."""

from collections.abc import Mapping

from moulin._rules import Rules
from moulin._values import Color, Move

_STEP = 50
_MARGIN = 50
_CAPTION = 25
_WOOD = "#e9cf9f"
_INK = "#4a3520"
_MARK = "#d2451e"
_STONES = {Color.WHITE: "#ffffff", Color.BLACK: "#222222"}


def draw(
    rules: Rules,
    stones: Mapping[str, Color],
    hands: Mapping[Color, int],
    bans: Mapping[Color, Move],
    turn: Color,
    marked: str | None,
    size: int,
) -> str:
    files, ranks = zip(*map(rules.coordinates, rules.points), strict=True)
    width = max(2 * _MARGIN + _STEP * (max(files) - min(files)), 300)  # The caption must fit.
    height = 2 * _MARGIN + _STEP * (max(ranks) - min(ranks)) + _CAPTION
    left = (width - _STEP * (max(files) - min(files))) // 2

    def place(point: str) -> tuple[int, int]:
        file, rank = rules.coordinates(point)
        return left + _STEP * (file - min(files)), _MARGIN + _STEP * (max(ranks) - rank)

    def label(x: int, y: int, text: str) -> str:
        return f'<text x="{x}" y="{y}" fill="{_INK}">{text}</text>'

    shapes = [f'<rect width="{width}" height="{height}" rx="8" fill="{_WOOD}"/>']
    for line in rules.lines:
        corners = " ".join("{},{}".format(*place(point)) for point in line)
        shapes.append(
            f'<polyline points="{corners}" fill="none" stroke="{_INK}" stroke-width="2"/>'
        )

    labels = set()
    for point in rules.points:
        x, y = place(point)
        labels.add(label(x, height - _CAPTION - 14, point[0]))
        labels.add(label(left - 32, y + 5, point[1:]))
        if point in stones:
            shapes.append(
                f'<circle class="{stones[point]} {point}" cx="{x}" cy="{y}" r="17"'
                f' fill="{_STONES[stones[point]]}" stroke="{_INK}" stroke-width="1.5"/>'
            )
        if point == marked or point not in stones:
            fill = _MARK if point == marked else _INK
            shapes.append(f'<circle cx="{x}" cy="{y}" r="4" fill="{fill}"/>')

    for color, ban in bans.items():
        x, y = place(str(ban.to_point))
        shapes.append(
            f'<path class="ban {color} {ban}" d="M{x - 9},{y - 9} l18,18 m0,-18 l-18,18"'
            f' stroke="{_MARK}" stroke-width="3">'
            f"<title>{ban} is banned on {color.title()}'s next move</title></path>"
        )

    caption = f"{turn.title()} to move"
    if any(hands.values()):
        caption += f"; in hand: White {hands[Color.WHITE]}, Black {hands[Color.BLACK]}"
    elif turn in bans:
        caption += f"; {bans[turn]} is banned"
    shapes += [*sorted(labels), label(width // 2, height - 12, caption)]

    scale = size / max(width, height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}"'
        f' width="{width * scale:.0f}" height="{height * scale:.0f}"'
        ' font-family="sans-serif" font-size="13" text-anchor="middle">'
        f"<title>{caption}</title>{''.join(shapes)}</svg>"
    )
