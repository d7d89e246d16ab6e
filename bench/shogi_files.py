"""Folders of generated shogi games, as CSA, KIF, KI2 and JKF."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

FOLDERS = 100
FILES_PER_FOLDER = 1000
PLIES = 120

KANJI = dict(zip(["FU", "KY", "KE", "GI", "KI", "KA", "HI", "OU"], "歩香桂銀金角飛玉", strict=True))
BACK_RANK = ["KY", "KE", "GI", "KI", "OU", "KI", "GI", "KE", "KY"]
DIAGONALS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
STRAIGHTS = [(0, 1), (0, -1), (1, 0), (-1, 0)]
# Single steps, as (files, ranks forward).
STEPS = {
    "FU": [(0, 1)],
    "KY": [(0, 1)],
    "KE": [(1, 2), (-1, 2)],
    "GI": [(0, 1), *DIAGONALS],
    "KI": [(1, 1), (-1, 1), *STRAIGHTS],
    "KA": DIAGONALS,
    "HI": STRAIGHTS,
    "OU": DIAGONALS + STRAIGHTS,
}


@dataclass(frozen=True)
class Move:
    piece: str
    start: tuple[int, int]
    end: tuple[int, int]
    seconds: int


def camp() -> dict[tuple[int, int], str]:
    """One side's pieces, by file and by rank from its own edge."""
    pieces = {(file, 1): piece for file, piece in enumerate(BACK_RANK, 1)}
    return pieces | {(file, 3): "FU" for file in range(1, 10)} | {(2, 2): "HI", (8, 2): "KA"}


def random_game(rng: random.Random, plies: int) -> list[Move]:
    """Each side shuffles its pieces within its own four ranks."""
    camps = [camp(), camp()]
    moves: list[Move] = []
    while len(moves) < plies:
        gote = len(moves) % 2
        start, piece = rng.choice(list(camps[gote].items()))
        files, ranks = rng.choice(STEPS[piece])
        end = (start[0] + files, start[1] + ranks)
        if 1 <= end[0] <= 9 and 1 <= end[1] <= 4 and end not in camps[gote]:
            camps[gote][end] = camps[gote].pop(start)
            a, b = [(10 - file, rank) if gote else (file, 10 - rank) for file, rank in (start, end)]
            moves.append(Move(piece, a, b, rng.randrange(30)))
    return moves


def csa_moves(moves: list[Move]) -> str:
    lines = [
        f"{'+-'[ply % 2]}{m.start[0]}{m.start[1]}{m.end[0]}{m.end[1]}{m.piece}\nT{m.seconds}\n"
        for ply, m in enumerate(moves)
    ]
    return f"PI\n+\n{''.join(lines)}%TORYO\n"


def kif_moves(moves: list[Move]) -> str:
    lines = ["手数----指手---------消費時間--"]
    for ply, move in enumerate(moves, 1):
        played = f"{japanese(move)}({move.start[0]}{move.start[1]})"
        lines.append(f"{ply:4} {played}   ( 0:{move.seconds:02}/00:{ply // 4:02}:00)")
    lines.append(f"{len(moves) + 1:4} 投了         ( 0:01/00:31:00)")
    return "\r\n".join([*lines, footer(moves)])


def ki2_moves(moves: list[Move]) -> str:
    """Every move says where it comes from, which KI2 needs only where two pieces could make it."""
    words = []
    for ply, move in enumerate(moves):
        sign = -1 if ply % 2 else 1
        files, ranks = (
            sign * (start - end) for start, end in zip(move.start, move.end, strict=True)
        )
        flank = "左" if files > 0 else "右" if files < 0 else "直" if ranks > 0 else ""
        direction = "上" if ranks > 0 else "引" if ranks < 0 else "寄"
        words.append(f"{'▲△'[ply % 2]}{japanese(move)}{flank}{direction}")
    lines = ["  ".join(words[first : first + 6]) for first in range(0, len(words), 6)]
    return "\r\n".join(["", *lines, footer(moves)])


def jkf_moves(moves: list[Move]) -> str:
    turns: list[object] = [{}]
    for ply, move in enumerate(moves):
        start, end = ({"x": x, "y": y} for x, y in (move.start, move.end))
        played = {"color": ply % 2, "from": start, "to": end, "piece": move.piece}
        time = {"now": {"m": 0, "s": move.seconds}, "total": {"h": 0, "m": ply // 4, "s": 0}}
        turns.append({"move": played, "time": time})
    return f'"moves":{json.dumps([*turns, {"special": "TORYO"}], separators=(",", ":"))}}}'


def japanese(move: Move) -> str:
    square = chr(ord("\uff10") + move.end[0]) + "一二三四五六七八九"[move.end[1] - 1]
    return square + KANJI[move.piece]


def footer(moves: list[Move]) -> str:
    return f"まで{len(moves)}手で{'先手' if len(moves) % 2 else '後手'}の勝ち\n"


def header(extension: str, sente: str, gote: str) -> str:
    if extension == "csa":
        return f"V2.2\nN+{sente}\nN-{gote}\n$START_TIME:2026/01/01 10:00:00\n"
    fields = {"開始日時": "2026/01/01", "手合割": "平手", "先手": sente, "後手": gote}
    if extension == "jkf":
        return f'{{"header":{json.dumps(fields, ensure_ascii=False)},'
    return "".join(f"{key}\uff1a{value}\r\n" for key, value in fields.items())


def write_folder(root: Path, extension: str, folders: int = FOLDERS) -> None:
    """KIF and KI2 are written in Shift_JIS, as most programs write them."""
    rng = random.Random(1)
    games = [random_game(rng, PLIES + game % 2) for game in range(1000)]
    spell = {"csa": csa_moves, "kif": kif_moves, "ki2": ki2_moves, "jkf": jkf_moves}[extension]
    bodies = [spell(game) for game in games]
    for day in range(folders):
        folder = root / f"{day:03}"
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(FILES_PER_FOLDER):
            sente, gote = (f"engine_{player}" for player in rng.sample(range(300), 2))
            text = header(extension, sente, gote) + rng.choice(bodies)
            content = text.encode("utf-8" if extension == "jkf" else "cp932")
            (folder / f"{sente}+{gote}+{number}.{extension}").write_bytes(content)
