#!/usr/bin/env python3
"""The smallest Kalah engine: it plays the sowing that adds the most to its store."""

import sys


def sow(board: list[int], pit: int) -> tuple[list[int], bool]:
    """Plays `pit` on the mover's pits and store, then the other side's. Also says if that earns a free turn."""
    board, store = board.copy(), len(board) // 2 - 1
    hand, board[pit] = board[pit], 0
    for _ in range(hand):
        pit = (pit + 1) % (len(board) - 1)  # The last hole is the other side's store.
        board[pit] += 1
    facing = 2 * store - pit
    if pit < store and board[pit] == 1 and board[facing]:
        board[store] += 1 + board[facing]
        board[pit] = board[facing] = 0
    return board, pit == store


board: list[int] = []
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("id name Smallest\nuciok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "fen", fen, *moves]:
            *pits, south_store, north_store = map(int, fen.split("-")[:-1])
            width = len(pits) // 2
            south, north = [*pits[:width], south_store], [*pits[width:], north_store]
            board = south + north if fen.endswith("S") else north + south
            for move in moves[1:]:
                board, again = sow(board, int(move) - 1)
                board = board if again else board[width + 1 :] + board[: width + 1]
        case ["go", *_]:
            _, best = max((sow(board, pit)[0][width], pit) for pit in range(width) if board[pit])
            print(f"bestmove {best + 1}", flush=True)
        case ["quit"]:
            break
