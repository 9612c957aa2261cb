# Toads and Frogs on a strip.
def mover(me, you, step):
    def moves(strip):
        squares, options = list(strip), []
        for i, animal in enumerate(squares):
            if animal != me:
                continue
            j = i + step
            if 0 <= j < len(squares) and squares[j] == you:
                j += step
            if 0 <= j < len(squares) and squares[j] == ".":
                after = squares.copy()
                after[i], after[j] = ".", me
                options.append("".join(after))
        return options
    return moves

left, right = mover("T", "F", 1), mover("F", "T", -1)

start = "TTTTT.....FFFFF"
